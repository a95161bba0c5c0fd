/// All the words of a list, merged by their beginnings, so one walk along a line tries them all.
pub(super) struct Trie {
    nodes: Vec<Node>,
    depth: usize,
}

#[derive(Default)]
struct Node {
    children: Vec<(char, usize)>,
    ends_word: bool,
}

impl Trie {
    pub fn new(words: &[Vec<char>]) -> Self {
        let depth = words.iter().map(Vec::len).max().unwrap_or(0);
        let mut trie = Self { nodes: vec![Node::default()], depth };
        for word in words {
            let mut node = 0;
            for &letter in word {
                node = trie.child(node, letter).unwrap_or_else(|| {
                    let child = trie.nodes.len();
                    trie.nodes.push(Node::default());
                    trie.nodes[node].children.push((letter, child));
                    child
                });
            }
            trie.nodes[node].ends_word = true;
        }
        trie
    }

    /// The length of the longest word.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The length of the longest word with which `letters` begin.
    pub fn longest_word(&self, letters: impl Iterator<Item = char>) -> Option<usize> {
        let nodes = letters.scan(0, |node, letter| {
            *node = self.child(*node, letter)?;
            Some(*node)
        });
        (1..)
            .zip(nodes)
            .filter(|&(_, node)| self.nodes[node].ends_word)
            .last()
            .map(|(length, _)| length)
    }

    fn child(&self, node: usize, letter: char) -> Option<usize> {
        self.nodes[node].children.iter().find(|child| child.0 == letter).map(|child| child.1)
    }
}
