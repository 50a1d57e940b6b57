//! The stages of a solve.

pub(super) async fn run(board: super::Board) -> super::Solution {
    board.interrupted()
}
