use super::Grid;

/// For each cell, the exact straight-line distance to the nearest source cell; very large if there is none.
///
/// Linear in the number of cells: distances down the columns first, then along each row the lower envelope of the
/// parabolas that those give.
pub fn distances<T>(grid: &Grid<T>, is_source: impl Fn(&T) -> bool) -> Grid<f32> {
    const FAR: f32 = 1e6;
    let width = grid.area().width().max(1) as usize;
    let mut result = Grid::filled(grid.area(), FAR);
    let cells = result.values_mut();
    for (cell, value) in cells.iter_mut().zip(grid.values()) {
        *cell = if is_source(value) { 0.0 } else { FAR };
    }
    spread(cells.chunks_mut(width));
    spread(cells.chunks_mut(width).rev());

    let mut envelope = Vec::new();
    for row in cells.chunks_mut(width) {
        // Nothing beyond a source in the same row is nearer than that source.
        let mut next = 0;
        while let Some(first) = (next..width).find(|&x| row[x] > 0.0) {
            next = (first..width).find(|&x| row[x] == 0.0).map_or(width, |source| source + 1);
            along_row(&mut row[first.saturating_sub(1)..next], &mut envelope);
        }
    }
    result
}

/// Leaves no cell more than one farther than the cell in the row before.
fn spread<'a>(rows: impl Iterator<Item = &'a mut [f32]>) {
    rows.reduce(|before, row| {
        for (cell, before) in row.iter_mut().zip(before) {
            *cell = cell.min(*before + 1.0);
        }
        row
    });
}

struct Parabola {
    column: f64,
    floor: f64,
    lowest_from: f64,
}

/// From distances down the columns to true ones. `envelope` is only room to work in.
fn along_row(row: &mut [f32], envelope: &mut Vec<Parabola>) {
    envelope.clear();
    for (column, floor) in (0..).map(f64::from).zip(row.iter().map(|&rise| f64::from(rise).powi(2))) {
        let mut lowest_from = f64::NEG_INFINITY;
        while let Some(last) = envelope.last() {
            lowest_from =
                (floor + column * column - last.floor - last.column * last.column) / (2.0 * (column - last.column));
            if lowest_from > last.lowest_from {
                break;
            }
            envelope.pop();
        }
        envelope.push(Parabola { column, floor, lowest_from });
    }
    let mut lowest = 0;
    for (column, cell) in (0..).map(f64::from).zip(row) {
        while envelope.get(lowest + 1).is_some_and(|next| next.lowest_from < column) {
            lowest += 1;
        }
        *cell = ((column - envelope[lowest].column).powi(2) + envelope[lowest].floor).sqrt() as f32;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Rect;

    #[test]
    fn distances_equal_those_found_by_trying_every_source() {
        let mut random = fastrand::Rng::with_seed(2);
        for rarity in [2, 9, 40] {
            let sources = Grid::from_fn(Rect::sized(23, 17).grown(2), |_| random.u8(0..rarity) == 0);
            for (cell, &distance) in distances(&sources, |&is| is).iter() {
                let all =
                    sources.iter().filter(|(_, is)| **is).map(|(source, _)| source.centre().distance(cell.centre()));
                assert_eq!(distance, all.fold(f64::MAX, f64::min) as f32, "at {cell}");
            }
        }
    }
}
