/// All the words of a list, merged by their beginnings, so one walk along a line tries them all.
pub(super) struct Trie {
    nodes: Vec<Node>,
    depth: usize,
    shortest: usize,
}

/// The root is nobody's child, so its index also means "none".
const ROOT: usize = 0;
/// Enough for each letter of most alphabets to have its own.
const BUCKETS: usize = 32;

#[derive(Default)]
struct Node {
    letter: char,
    ends_word: bool,
    /// A small hash table of the children, by their letters.
    children: [u32; BUCKETS],
    next_in_bucket: usize,
}

impl Trie {
    pub fn new(words: &[Vec<char>]) -> Self {
        let depth = words.iter().map(Vec::len).max().unwrap_or(0);
        let shortest = words.iter().map(Vec::len).min().unwrap_or(0);
        let mut trie = Self { nodes: vec![Node::default()], depth, shortest };
        for word in words {
            let last = word.iter().fold(ROOT, |node, &letter| {
                trie.child(node, letter).unwrap_or_else(|| trie.add_child(node, letter))
            });
            trie.nodes[last].ends_word = true;
        }
        trie
    }

    /// The length of the longest word.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The length of the shortest word.
    pub fn shortest(&self) -> usize {
        self.shortest
    }

    /// The length of the longest word with which `letters` begin.
    pub fn longest_word(&self, letters: impl Iterator<Item = char>) -> Option<usize> {
        let (mut node, mut longest) = (ROOT, None);
        for (length, letter) in (1..).zip(letters) {
            let Some(child) = self.child(node, letter) else { break };
            node = child;
            longest = if self.nodes[node].ends_word { Some(length) } else { longest };
        }
        longest
    }

    fn child(&self, node: usize, letter: char) -> Option<usize> {
        let mut child = self.nodes[node].children[letter as usize % BUCKETS] as usize;
        while child != ROOT && self.nodes[child].letter != letter {
            child = self.nodes[child].next_in_bucket;
        }
        (child != ROOT).then_some(child)
    }

    fn add_child(&mut self, node: usize, letter: char) -> usize {
        let child = self.nodes.len();
        let bucket = &mut self.nodes[node].children[letter as usize % BUCKETS];
        let next_in_bucket = std::mem::replace(bucket, child as u32) as usize;
        self.nodes.push(Node { letter, next_in_bucket, ..Node::default() });
        child
    }
}
