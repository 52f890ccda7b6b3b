//! Chess and Chess960. The moves are cozy-chess's; the draws that it leaves to its user are here.

use super::{Board, fen_fields, illegal};
use crate::base::rng::Rng;
use crate::base::text::excerpt;
use crate::rules::{Outcome, Side};
use cozy_chess::util::{display_san_move, display_uci_move, parse_san_move, parse_uci_move};
use cozy_chess::{BitBoard, Board as Position, Color, File, Move, Piece, Rank, Square, get_pawn_attacks};

const STARTS_OF_960: usize = 960;
const FIFTY_MOVES: u8 = 100;

pub struct Chess {
    is_960: bool,
    current: Position,
    /// The earlier positions, each with its key.
    past: Vec<(Position, u64)>,
}

impl Chess {
    pub fn new(fen: Option<&str>, is_960: bool) -> Result<Self, String> {
        let current = fen.map_or(Ok(Position::default()), |fen| read_fen(fen, is_960))?;
        Ok(Self { is_960, current, past: Vec::new() })
    }

    fn make(&mut self, text: &str, read: Option<Move>) -> Result<String, String> {
        let is_legal = |&read: &Move| self.current.is_legal(read);
        let chosen = read.filter(is_legal).ok_or_else(|| illegal(text, self.past.len() + 1))?;
        let name = self.name(chosen);
        self.past.push((self.current.clone(), self.key()));
        self.current.play_unchecked(chosen);
        Ok(name)
    }

    /// In Chess960, UCI writes castling as the king taking its rook, and so does the crate.
    fn name(&self, chosen: Move) -> String {
        if self.is_960 { chosen.to_string() } else { display_uci_move(&self.current, chosen).to_string() }
    }

    fn read_uci(&self, text: &str) -> Option<Move> {
        // The crate's parser ignores what follows a move.
        let text = Some(text.to_ascii_lowercase()).filter(|text| text.is_ascii() && text.len() <= 5)?;
        let read: Move = if self.is_960 { text.parse().ok()? } else { parse_uci_move(&self.current, &text).ok()? };
        (read.promotion.is_some() == (text.len() == 5)).then_some(read)
    }

    fn can_take_en_passant(&self) -> bool {
        let mover = self.current.side_to_move();
        self.current.en_passant().is_some_and(|file| {
            let to = Square::new(file, Rank::Sixth.relative_to(mover));
            let pawns = get_pawn_attacks(to, !mover) & self.current.colored_pieces(mover, Piece::Pawn);
            pawns.into_iter().any(|from| self.current.is_legal(Move { from, to, promotion: None }))
        })
    }
}

impl Board for Chess {
    fn side_to_move(&self) -> Side {
        if self.current.side_to_move() == Color::White { Side::White } else { Side::Black }
    }

    fn outcome(&self) -> Option<Outcome> {
        if !self.current.generate_moves(|_| true) {
            let is_mate = !self.current.checkers().is_empty();
            return Some(if is_mate {
                Outcome::win(!self.side_to_move(), "checkmate")
            } else {
                Outcome::draw("stalemate")
            });
        }
        if !self.can_win(Side::White) && !self.can_win(Side::Black) {
            return Some(Outcome::draw("insufficient-material"));
        }
        if self.current.halfmove_clock() >= FIFTY_MOVES {
            return Some(Outcome::draw("fifty-moves"));
        }
        let key = self.key();
        let since_last_pawn_move_or_capture = self.past.iter().rev().take(self.current.halfmove_clock().into());
        (since_last_pawn_move_or_capture.filter(|(_, earlier)| *earlier == key).count() >= 2)
            .then_some(Outcome::REPETITION)
    }

    fn fen(&self) -> String {
        if self.is_960 { format!("{:#}", self.current) } else { self.current.to_string() }
    }

    fn legal_moves(&self) -> Vec<String> {
        let mut names = Vec::new();
        if self.outcome().is_none() {
            self.current.generate_moves(|moves| {
                names.extend(moves.into_iter().map(|legal| self.name(legal)));
                false
            });
        }
        names
    }

    fn play(&mut self, text: &str) -> Result<String, String> {
        self.make(text, self.read_uci(text))
    }

    fn play_written(&mut self, text: &str) -> Result<String, String> {
        let bare = plain_san(text);
        let read = parse_san_move(&self.current, &bare).ok().or_else(|| self.read_uci(&bare));
        self.make(text, read)
    }

    /// Whether the material allows a mate, even if only with the opponent's help.
    fn can_win(&self, side: Side) -> bool {
        let all = |piece| self.current.pieces(piece);
        let colour = if side == Side::White { Color::White } else { Color::Black };
        let own = self.current.colors(colour) - all(Piece::King);
        let others = self.current.colors(!colour) - all(Piece::King);
        let bishops = all(Piece::Bishop);
        if own.len() == 1 && own.is_subset(all(Piece::Knight)) {
            // A lone knight needs a piece that hems the king in, and a queen would always take the knight.
            return !others.is_subset(all(Piece::Queen));
        }
        let is_one_colour = bishops.is_subset(BitBoard::DARK_SQUARES) || bishops.is_subset(BitBoard::LIGHT_SQUARES);
        let has_blocker = !others.is_disjoint(all(Piece::Pawn) | all(Piece::Knight));
        !own.is_empty() && (!own.is_subset(bishops) || !is_one_colour || has_blocker)
    }

    fn made_progress(&self) -> bool {
        self.current.halfmove_clock() == 0
    }

    fn undo(&mut self) {
        if let Some((earlier, _)) = self.past.pop() {
            self.current = earlier;
        }
    }

    /// The right to take en passant makes a position different only where it can be used.
    fn key(&self) -> u64 {
        if self.can_take_en_passant() { self.current.hash() } else { self.current.hash_without_ep() }
    }
}

/// A move without the marks and the other spellings that books have.
fn plain_san(text: &str) -> String {
    let mut bare = text.trim_end_matches(['+', '#', '!', '?']).replace('–', "-");
    if bare.starts_with(['0', 'O', 'o']) {
        return bare.replace(['0', 'o'], "O");
    }
    for (figurines, letter) in
        [(['♔', '♚'], "K"), (['♕', '♛'], "Q"), (['♖', '♜'], "R"), (['♗', '♝'], "B"), (['♘', '♞'], "N")]
    {
        bare = bare.replace(figurines, letter);
    }
    bare.replace(['-', ':', '.', '+'], "").trim_end_matches("ep").into()
}

pub fn random_960_start(rng: &mut Rng) -> String {
    format!("{:#}", Position::chess960_startpos(rng.below(STARTS_OF_960) as u32))
}

/// The moves of a game in standard algebraic notation; `None` if they are no game of chess.
pub fn moves_as_san(fen: Option<&str>, moves: &[String], is_960: bool) -> Option<Vec<String>> {
    let mut game = Chess::new(fen, is_960).ok()?;
    let write = |name: &String| {
        let chosen = game.read_uci(name).filter(|&chosen| game.current.is_legal(chosen))?;
        let san = display_san_move(&game.current, chosen).to_string();
        game.current.play_unchecked(chosen);
        Some(san)
    };
    moves.iter().map(write).collect()
}

fn read_fen(text: &str, is_960: bool) -> Result<Position, String> {
    let refuse = |cause: &str| format!("bad position '{}': {cause}", excerpt(text));
    let fields = fen_fields(text, 4);
    let [board, side, castling, en_passant, halfmoves, moves] = fields[..] else {
        return Err(refuse("a FEN of chess has the board, the side to move, castling and en passant"));
    };
    if board.split('/').count() != Rank::NUM {
        return Err(refuse("the board needs 8 ranks"));
    }
    let halfmoves = halfmoves.parse().map_or(halfmoves.into(), |count: u64| count.min(FIFTY_MOVES.into()).to_string());
    let with_castling = |rights: &str| {
        let fen = [board, side, rights, en_passant, &halfmoves, moves].join(" ");
        Position::from_fen(&fen, true).map_err(|error| refuse(error.to_string().to_lowercase().trim_end_matches('.')))
    };
    let pieces = with_castling("-")?;
    let position = with_castling(&castling.chars().map(|right| rook_file(&pieces, right)).collect::<String>())?;
    let castles_as_usual = |color| {
        let rights = position.castle_rights(color);
        let mut rooks = rights.short.iter().chain(&rights.long);
        rooks.all(|rook| matches!(rook, File::A | File::H) && position.king(color).file() == File::E)
    };
    match is_960 || Color::ALL.into_iter().all(castles_as_usual) {
        true => Ok(position),
        false => Err(refuse("its castling is that of Chess960; give --game chess960")),
    }
}

/// Turns a right such as `K`, which means the outermost rook on that wing, into the file of the rook.
fn rook_file(position: &Position, right: char) -> char {
    let color = if right.is_ascii_uppercase() { Color::White } else { Color::Black };
    let king = position.king(color).file();
    let rooks = position.colored_pieces(color, Piece::Rook) & Rank::First.relative_to(color).bitboard();
    let files = rooks.into_iter().map(Square::file);
    let file = match right.to_ascii_lowercase() {
        'k' => files.filter(|&file| file > king).max(),
        'q' => files.filter(|&file| file < king).min(),
        _ => None,
    };
    let letter = file.map_or(right, char::from);
    if color == Color::White { letter.to_ascii_uppercase() } else { letter }
}
