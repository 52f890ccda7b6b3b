//! The explorer's indexes of the files that were opened last. A page whose index has gone sends its files again.

use parking_lot::Mutex;
use quintile::internal::boards::web::explorer::GameIndex;
use quintile::internal::boards::web::request::Explore;
use quintile::internal::record::Copies;
use serde_json::{Value, json};
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

const MOST_INDEXES: usize = 4;

/// By the names that the pages gave them, the newest first.
#[derive(Default)]
pub struct Indexes(Mutex<VecDeque<(String, Arc<GameIndex>)>>);

impl Indexes {
    pub fn add(&self, name: String, bundle: &[u8], variant: &str) -> Result<Value, String> {
        let (mut copies, mut files) = (Copies::default(), HashMap::new());
        let index = GameIndex::of_files(bundle, variant, |file, game, variant| {
            copies.is_copy(files.entry(file).or_insert_with(|| format!("file {}", file + 1).into()), game, variant)
        })?;
        let contents = index.contents();
        let mut indexes = self.0.lock();
        indexes.truncate(MOST_INDEXES - 1);
        indexes.push_front((name, Arc::new(index)));
        Ok(contents)
    }

    pub fn explore(&self, request: Explore) -> Result<Value, String> {
        let index = self.0.lock().iter().find(|(name, _)| *name == request.index).map(|(_, index)| index.clone());
        index.map_or(Ok(json!({ "isGone": true })), |index| index.explore(&request))
    }
}
