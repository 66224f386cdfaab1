use crate::grid::Cell;
use crate::landscape::Landscape;
use crate::map::BlockKind;
use crate::movement::Obstacle;
use crate::terrain::Class;

/// What a road does not open.
#[derive(Clone, Copy, PartialEq)]
pub enum Hindrance {
    Terrain(Obstacle),
    Cliff,
    Wall,
    Building,
}

impl Hindrance {
    pub fn at(landscape: &Landscape, cell: Cell) -> Option<Self> {
        let class = landscape.underfoot(cell)?.class;
        let ground = landscape.ground.cells[cell];
        match (class, landscape.obstacles.blocked.get(cell).map(|blocker| blocker.kind)) {
            (Class::Rim, _) => Some(Self::Terrain(Obstacle::Rim)),
            (Class::Mountain, _) => Some(Self::Terrain(Obstacle::Mountain)),
            (Class::Water, _) => Some(Self::Terrain(Obstacle::Water)),
            _ if ground.is_crag => Some(Self::Terrain(Obstacle::Crag)),
            _ if ground.flags.no_pass => Some(Self::Terrain(Obstacle::NoPass)),
            _ if !ground.grade.is_working_ramp() && !landscape.surface[cell].cliffs().is_empty() => Some(Self::Cliff),
            (_, Some(BlockKind::Wall)) => Some(Self::Wall),
            (_, Some(BlockKind::Building | BlockKind::Tower)) => {
                landscape.obstacles.footprints().contains(cell).then_some(Self::Building)
            }
            _ => None,
        }
    }
}
