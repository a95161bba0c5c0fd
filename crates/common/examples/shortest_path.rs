//! The shortest way through a maze, by breadth-first search.

use std::collections::VecDeque;
use std::iter::successors;

use common::Grid;

const MAZE: &str = "
S..#......
.#.#.####.
.#...#....
.####..##.
......#..E
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut maze: Grid<char> = MAZE.parse()?;
    let start = maze.position_of(&'S').ok_or("the maze has no start")?;
    let end = maze.position_of(&'E').ok_or("the maze has no end")?;

    let mut came_from = maze.map(|_| None);
    let mut frontier = VecDeque::from([start]);
    while let Some(here) = frontier.pop_front() {
        for next in maze.orthogonal_neighbors(here) {
            if next != start && maze[next] != '#' && came_from[next].is_none() {
                came_from[next] = Some(here);
                frontier.push_back(next);
            }
        }
    }

    for pos in successors(came_from[end], |&pos| came_from[pos]).filter(|&pos| pos != start) {
        maze[pos] = 'o';
    }
    println!("{maze}");
    Ok(())
}
