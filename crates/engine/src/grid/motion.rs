use crate::grid::{Cell, LONGEST_SIDE, MapGrid, OnMap, Point, Rect, Span, Spans};

/// A reflection in a line, or in a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Mirror {
    LeftRight,
    TopBottom,
    HalfTurn,
    /// In the line from the north-west to the south-east.
    FallingDiagonal,
    RisingDiagonal,
}

impl Mirror {
    /// About the middle of the map.
    pub fn across(self, grid: MapGrid) -> Motion {
        Motion::Mirror(self, grid.middle())
    }

    fn reflect(self, offset: Point) -> Point {
        match self {
            Self::LeftRight => Point::new(-offset.x, offset.y),
            Self::TopBottom => Point::new(offset.x, -offset.y),
            Self::HalfTurn => -offset,
            Self::FallingDiagonal => Point::new(offset.y, offset.x),
            Self::RisingDiagonal => -Point::new(offset.y, offset.x),
        }
    }
}

/// A rigid movement, in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Shift(Point),
    Turn { degrees: f64, pivot: Point },
    Mirror(Mirror, Point),
}

impl Motion {
    pub fn verb(self) -> &'static str {
        match self {
            Self::Shift(_) => "Move",
            Self::Turn { .. } => "Turn",
            Self::Mirror(..) => "Mirror",
        }
    }

    pub fn point(self, point: Point) -> Point {
        match self {
            Self::Shift(by) => point + by,
            Self::Turn { degrees, pivot } if degrees % 90.0 == 0.0 => {
                pivot + (point - pivot).rotate(Point::towards(degrees).round())
            }
            Self::Turn { degrees, pivot } => {
                (pivot + (point - pivot).rotate(Point::towards(degrees))).map(|axis| (axis * 100.0).round() / 100.0)
            }
            Self::Mirror(mirror, pivot) => pivot + mirror.reflect(point - pivot),
        }
    }

    pub fn cells<T: Copy + PartialEq>(self, cells: &Spans<T>) -> Spans<T> {
        match self {
            Self::Shift(by) => cells.shifted(by.cell()),
            Self::Mirror(mirror, pivot) => {
                let exact = Self::Mirror(mirror, (pivot * 2.0).map(f64::round) / 2.0);
                let reflect = |point: Cell| exact.point(point.centre()).cell();
                let image = |span: Span<T>| {
                    let cells = Rect::between(reflect(span.bounds().first()), reflect(span.bounds().last()));
                    // Each row costs a span, so far off any map they are left out, as in a turn.
                    let reach = Rect::of(pivot.cell()).grown(LONGEST_SIDE);
                    let cells = if cells.depth() > 1 { cells.intersection(reach) } else { cells };
                    cells.rows().map(move |z| cells.row(z).as_span().with(span.value))
                };
                cells.iter().flat_map(image).collect()
            }
            // Each new cell looks back at where it came from: turning the old ones forward would leave holes.
            Self::Turn { degrees, pivot } => {
                let ends =
                    |span: Span<T>| [span.bounds().first(), span.bounds().last()].map(|cell| self.point(cell.centre()));
                let area = Rect::around(cells.iter().flat_map(ends), 1.0)
                    .intersection(Rect::of(pivot.cell()).grown(LONGEST_SIDE));
                // In a quarter turn every origin may lie on a tie, which all must fall the same way.
                let back =
                    if degrees % 90.0 == 0.0 { Point::towards(-degrees).round() } else { Point::towards(-degrees) };
                let origin = |cell: Cell| (pivot + (cell.centre() - pivot).rotate(back) + 0.5).floor().cell();
                area.cells().filter_map(|cell| Some(Span::of(cell, cells.get(origin(cell))?))).collect()
            }
        }
    }

    /// A mirror or a turn about a place between cells would take even cells to odd ones. This moves that onto a cell.
    pub fn keeping_even_cells(self) -> Self {
        match self {
            Self::Mirror(mirror, pivot) => Self::Mirror(mirror, pivot.floor()),
            Self::Turn { degrees, pivot } if degrees % 90.0 == 0.0 && pivot.x == pivot.y => {
                Self::Turn { degrees, pivot: pivot.floor() }
            }
            Self::Shift(_) | Self::Turn { .. } => self,
        }
    }

    /// Whether it turns a shape into its mirror image.
    pub fn flips(self) -> bool {
        matches!(self, Self::Mirror(mirror, _) if mirror != Mirror::HalfTurn)
    }

    /// Whether it takes the x axis closer to the z axis than to itself.
    pub fn swaps_axes(self) -> bool {
        let east = Point::towards(self.heading(0.0)).abs();
        east.y > east.x + 1e-9
    }

    /// What an angle, in degrees, becomes.
    pub fn heading(self, degrees: f64) -> f64 {
        match self {
            Self::Shift(_) => degrees,
            Self::Turn { degrees: by, .. } => degrees + by,
            Self::Mirror(Mirror::LeftRight, _) => 180.0 - degrees,
            Self::Mirror(Mirror::TopBottom, _) => -degrees,
            Self::Mirror(Mirror::HalfTurn, _) => degrees + 180.0,
            Self::Mirror(Mirror::FallingDiagonal, _) => 90.0 - degrees,
            Self::Mirror(Mirror::RisingDiagonal, _) => 270.0 - degrees,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::CellSet;

    #[test]
    fn a_quarter_turn_keeps_every_cell_whatever_its_pivot() {
        let block = CellSet::of_rect(Rect::between(Cell::new(2, 2), Cell::new(38, 38)));
        for (degrees, pivot) in
            [(90.0, Point::new(20.5, 20.0)), (270.0, Point::new(3.0, 3.5)), (180.0, Point::new(1.25, 0.75))]
        {
            let turned = Motion::Turn { degrees, pivot }.cells(&block);
            assert_eq!((turned.count(), turned.bounds().area()), (37 * 37, 37 * 37), "{degrees}°");
        }
    }
}
