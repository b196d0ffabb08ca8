//! RenLib's .lib: a tree of Renju moves on 15x15. After the header come the nodes in preorder.
//!
//! ```text
//! 78 88                a point, as 16 × y + x + 1, and the flags
//! 00 01                with EXTENSION: two more bytes of flags
//! 66 69 72 73 74 00    with a comment or a label: its text, padded to an even length
//! ```

use anyhow::{Context, Result, ensure};

use super::parsed_game::ParsedGame;
use super::text;
use super::tree::{GameTree, NodeId, Step, Symbol};
use crate::rules::{Point, Rule, Side, Size};

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
const NEWEST_VERSION: [u8; 2] = [3, 4];
/// It separates a comment's first line from the rest.
const LINE_SEPARATOR: char = '\u{8}';
const CUT_SHORT: &str = "the library is cut short";

const HAS_SIBLING: u32 = 0x80;
const IS_LEAF: u32 = 0x40;
const OLD_COMMENT: u32 = 0x20;
const IS_MARKED: u32 = 0x10;
const COMMENT: u32 = 0x08;
/// The node only puts a label on the board.
const NO_MOVE: u32 = 0x02;
const EXTENSION: u32 = 0x01;
const LABEL: u32 = 0x100;

struct LibraryNode {
    point: Option<Point>,
    flags: u32,
    comment: String,
    /// It is shown on the node's point, in the position before the move.
    label: String,
}

struct Reader<'a> {
    rest: &'a [u8],
    is_lossy: bool,
}

pub(super) fn is_format_of(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

/// Also returns whether some text was not UTF-8. The format names no encoding.
pub(super) fn parse(bytes: &[u8]) -> Result<(ParsedGame, bool)> {
    let (header, rest) = bytes.split_at_checked(HEADER_BYTES).context(CUT_SHORT)?;
    let version = [0, 1].map(|index| header[SIGNATURE.len() + index]);
    ensure!(
        version <= NEWEST_VERSION,
        "the library is from a RenLib newer than 3.4"
    );
    let mut reader = Reader {
        rest,
        is_lossy: false,
    };
    let mut game = ParsedGame {
        size: Some(Size::default()),
        rule: Some(Rule::Renju),
        shown: Some(GameTree::ROOT),
        is_library: true,
        ..ParsedGame::default()
    };
    // The parents, each with the side to move, of the nodes that have a sibling to come.
    let mut forks = Vec::new();
    let mut next = (!rest.is_empty()).then_some((GameTree::ROOT, Side::Black));
    while let Some((parent, side)) = next {
        let is_first = reader.rest.len() == rest.len();
        let read = reader.node()?;
        let (flags, is_root) = (read.flags, is_first && read.point.is_none());
        let node = read.add_to(&mut game.tree, parent, side, is_root)?;
        if flags & HAS_SIBLING != 0 && !is_root {
            forks.push((parent, side));
        }
        next = match flags & IS_LEAF {
            0 => Some((node, if is_root { side } else { !side })),
            _ => forks.pop(),
        };
    }
    ensure!(
        reader.rest.trim_ascii().is_empty(),
        "the library goes on after its last move"
    );
    Ok((game, reader.is_lossy))
}

impl LibraryNode {
    fn add_to(
        self,
        tree: &mut GameTree,
        parent: NodeId,
        side: Side,
        is_root: bool,
    ) -> Result<NodeId> {
        if let Some(point) = self.point.filter(|_| !self.label.is_empty()) {
            let label = (Symbol::Label(self.label), point);
            tree[parent].notes_mut().symbols.insert(label);
        }
        let is_only_label = self.flags & NO_MOVE != 0 && self.flags & IS_LEAF != 0;
        let step = Step::Move(side, self.point);
        let node = match tree.child_with(parent, &step) {
            _ if is_root || is_only_label => parent,
            Some(node) => node,
            None => tree.add(parent, step)?,
        };
        if let Some(point) = self.point.filter(|_| self.flags & IS_MARKED != 0) {
            let mark = (Symbol::Triangle, point);
            tree[node].notes_mut().symbols.insert(mark);
        }
        if !self.comment.is_empty() {
            let comment = &mut tree[node].notes_mut().comment;
            comment.extend((!comment.is_empty()).then_some('\n'));
            comment.push_str(&self.comment);
        }
        Ok(node)
    }
}

impl Reader<'_> {
    fn node(&mut self) -> Result<LibraryNode> {
        let [place, low] = self.pair()?;
        let mut flags = u32::from(low);
        if flags & EXTENSION != 0 {
            flags |= u32::from(u16::from_be_bytes(self.pair()?)) << 8;
        }
        let point = (place != 0).then(|| Point::new((place % 16).wrapping_sub(1), place / 16));
        ensure!(
            point.is_none_or(|point| Size::default().contains(point)),
            "the library has a move that is off the board"
        );
        let comment = match (flags & OLD_COMMENT, flags & COMMENT) {
            (0, 0) => String::new(),
            (0, _) => self.text()?,
            _ => self.old_text()?,
        };
        let label = (flags & LABEL != 0).then(|| self.text()).transpose()?;
        Ok(LibraryNode {
            point,
            flags,
            comment,
            label: label.unwrap_or_default(),
        })
    }

    fn pair(&mut self) -> Result<[u8; 2]> {
        let (&pair, rest) = self.rest.split_first_chunk().context(CUT_SHORT)?;
        self.rest = rest;
        Ok(pair)
    }

    /// It ends at a zero.
    fn text(&mut self) -> Result<String> {
        let bytes = self.bytes_through(|byte| byte == 0)?;
        Ok(self.decode(&bytes[..bytes.len() - 1]))
    }

    /// It is ASCII, with the top bit set in its last character.
    fn old_text(&mut self) -> Result<String> {
        let bytes = self.bytes_through(|byte| !byte.is_ascii())?;
        let bytes = bytes.into_iter().map(|byte| byte & 0x7f);
        Ok(self.decode(&Vec::from_iter(bytes.filter(|&byte| byte != 0))))
    }

    /// The bytes up to and with the first that `is_last`.
    fn bytes_through(&mut self, is_last: fn(u8) -> bool) -> Result<Vec<u8>> {
        let last = self.rest.iter().position(|&byte| is_last(byte));
        let length = last.context(CUT_SHORT)? + 1;
        let bytes = self.rest[..length].to_vec();
        self.rest = (self.rest.get(length.next_multiple_of(2)..)).unwrap_or_default();
        Ok(bytes)
    }

    fn decode(&mut self, bytes: &[u8]) -> String {
        self.is_lossy |= str::from_utf8(bytes).is_err();
        let text = String::from_utf8_lossy(bytes).replace(LINE_SEPARATOR, "\n");
        text::with_plain_line_endings(text.trim())
    }
}
