//! The network file. `docs/formats.md` gives its layout.

use super::{BLOCK, Design, MAX_HIDDEN, Network, Policy};
use nom::bytes::complete::take;
use nom::number::complete::{le_i32, le_u32};
use nom::{IResult, Parser};

const MAGIC: &[u8] = b"QUINTNET";
const FORMAT: u32 = 3;
const NAME_BYTES: usize = 16;
/// No valid file is longer.
pub const LARGEST_FILE: u64 = 8 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadNetwork {
    #[error("it is not a Quintile network")]
    NotANetwork,
    #[error("it has format {0}, and this version reads formats 1 to {FORMAT}")]
    Format(u32),
    #[error("it is damaged or cut short: its checksum does not match")]
    Damaged,
    #[error("it is a {found:?} network, and this game needs a {needed:?} one")]
    OtherDesign { found: String, needed: &'static str },
    #[error("its layers do not have the sizes that its header gives")]
    Sizes,
}

struct Header<'a> {
    name: &'a [u8],
    rows: usize,
    hidden: usize,
    output_bias: i32,
}

fn header(bytes: &[u8]) -> IResult<&[u8], Header<'_>> {
    (take(MAGIC.len()), le_u32, take(NAME_BYTES), le_u32, le_u32, le_i32)
        .map(|(_, _, name, rows, hidden, output_bias)| Header {
            name,
            rows: rows as usize,
            hidden: hidden as usize,
            output_bias,
        })
        .parse(bytes)
}

impl Network {
    pub fn from_bytes(bytes: &[u8], design: &Design) -> Result<Self, BadNetwork> {
        let after_magic = bytes.strip_prefix(MAGIC).ok_or(BadNetwork::NotANetwork)?;
        let format = u32::from_le_bytes(*after_magic.first_chunk().ok_or(BadNetwork::Damaged)?);
        if !(1..=FORMAT).contains(&format) {
            return Err(BadNetwork::Format(format));
        }
        let (content, _) = (bytes.split_last_chunk())
            .filter(|&(content, &checksum)| crc32fast::hash(content) == u32::from_le_bytes(checksum))
            .ok_or(BadNetwork::Damaged)?;
        let (body, Header { name, rows, hidden, output_bias }) = header(content).map_err(|_| BadNetwork::Sizes)?;
        let found = String::from_utf8_lossy(name).trim_end_matches('\0').to_owned();
        let patterns = match design.extends {
            _ if found == design.name => design.patterns.size(),
            Some(earlier) if found == earlier.name => earlier.patterns,
            _ => return Err(BadNetwork::OtherDesign { found, needed: design.name }),
        };
        let added_rows = design.patterns.size() - patterns;
        let valid_hidden = (BLOCK..=MAX_HIDDEN).contains(&hidden) && hidden % BLOCK == 0;
        let ends_after = |count: usize| body.len() == 2 * ((rows + 2) * hidden + count);
        // Format 2 has one weight for each feature of a move.
        let policy_size = || if format < 3 { design.move_features } else { Policy::size(design.move_features, hidden) };
        if !valid_hidden
            || rows != design.rows() - added_rows
            || !(ends_after(0) || design.move_features > 0 && ends_after(policy_size()))
        {
            return Err(BadNetwork::Sizes);
        }
        let mut values: Vec<i16> = body.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        values.splice(patterns * hidden..patterns * hidden, std::iter::repeat_n(0, added_rows * hidden));
        let (weights, rest) = values.split_at(design.rows() * hidden);
        let (biases, rest) = rest.split_at(hidden);
        let (output_weights, rest) = rest.split_at(hidden);
        let policy = match rest {
            [] => None,
            _ if format < 3 => Some(Policy::of_sums(rest)),
            _ => Some(Policy::new(rest, design.move_features)),
        };
        Ok(Self::new(design, weights, biases, output_weights, output_bias).with_policy(policy))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(FORMAT.to_le_bytes());
        bytes.extend(self.design.bytes().chain(std::iter::repeat(0)).take(NAME_BYTES));
        bytes.extend(((self.weights.len() / self.biases.len()) as u32).to_le_bytes());
        bytes.extend(((self.biases.len() * BLOCK) as u32).to_le_bytes());
        bytes.extend(self.output_bias.to_le_bytes());
        let blocks = self.weights.iter().chain(&self.biases).chain(&self.output_weights);
        let policy = self.policy.iter().flat_map(|policy| policy.parameters(self.hidden_units()));
        bytes.extend(blocks.flat_map(|block| block.0).chain(policy).flat_map(i16::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
