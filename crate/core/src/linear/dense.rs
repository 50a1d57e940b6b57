//! Small dense systems.

use super::add_multiple;

/// Solves the system whose rows each end with their right-hand side, by elimination with partial pivoting.
pub(crate) fn solve_dense(mut rows: Vec<Vec<f64>>) -> Option<Vec<f64>> {
    let n = rows.len();
    for i in 0..n {
        let largest = (i..n).max_by(|&a, &b| rows[a][i].abs().total_cmp(&rows[b][i].abs()))?;
        rows.swap(i, largest);
        let pivot = std::mem::take(&mut rows[i]);
        for row in rows.iter_mut().filter(|row| row.get(i).is_some_and(|&entry| entry != 0.0)) {
            let factor = -row[i] / pivot[i];
            add_multiple(&mut row[i..], factor, &pivot[i..]);
        }
        rows[i] = pivot;
    }
    rows.iter().enumerate().map(|(i, row)| Some(row[n] / row[i]).filter(|x| x.is_finite())).collect()
}
