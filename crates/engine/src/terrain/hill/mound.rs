use super::Proportions;
use super::body::RadialPositionBatch;
use crate::grid::Point;
use crate::terrain::outlines::{RoughEllipse, Warp};
use crate::terrain::simd::{Batch, PointBatch, soft_min};

const FOOT_BLEND: f32 = 0.11;
const CROWN_BLEND: f32 = 0.09;

/// A rough ellipse; on a large map, two run together.
#[derive(Clone)]
pub struct Mound {
    warp: Warp,
    warp_reach: Point,
    pub crown_axes: Point,
    foot: Lobes,
    crown: Lobes,
}

#[derive(Clone)]
struct Lobes {
    main: Lobe,
    second: Option<Lobe>,
    blend: f32,
}

#[derive(Clone)]
struct Lobe {
    centre: Point,
    edge: RoughEllipse,
}

impl Mound {
    pub fn new(size: &Proportions) -> Self {
        let axes = size.half_extents;
        let scale = size.scale;
        let variation = size.variation();
        let phase = variation.phase;
        let lobe = |centre, axes, roughness, salt, phase_shift| Lobe {
            centre,
            edge: RoughEllipse::new(axes, roughness, variation.varied(salt, phase_shift)),
        };

        let crown_axes = axes.map(|axis| size.crown_of(axis));
        let lean = Point::new(variation.chance(0x27D4_EB2F, phase, 0.37), variation.chance(0x1656_67B1, -0.61, phase));
        let crown_centre = (axes - crown_axes) * lean * 0.22;
        let side = if variation.chance(0x9E37_79B9, phase, -0.83) >= 0.0 { 1.0 } else { -1.0 };
        let shoulder = axes * Point::new(0.2 * side, 0.12 * variation.chance(0xBB67_AE85, -1.17, phase));
        let second_foot = lobe(shoulder, axes * Point::new(0.79, 0.82), 0.30, 0x3C6E_F372, -0.37);
        let second_crown =
            lobe(shoulder * 0.72 + crown_centre, crown_axes * Point::new(0.82, 0.84), 0.18, 0xA54F_F53A, -0.23);
        Self {
            warp: Warp::new(variation, axes.min_element()),
            warp_reach: axes * scale.mound_warp,
            crown_axes,
            foot: Lobes {
                main: lobe(Point::ZERO, axes, scale.mound_foot_roughness, 0, 0.0),
                second: scale.mound_has_second_lobe.then_some(second_foot),
                blend: FOOT_BLEND,
            },
            crown: Lobes {
                main: lobe(crown_centre, crown_axes, scale.mound_crown_roughness, 0x1319_8A2E, 0.1),
                second: scale.mound_has_second_lobe.then_some(second_crown),
                blend: CROWN_BLEND,
            },
        }
    }

    /// None if all are beyond `farthest` towards the foot, where the costly rest need not be worked out.
    pub fn radial_positions(&mut self, local: PointBatch, farthest: f32) -> Option<RadialPositionBatch> {
        let is_near = |foot: &Batch| foot.simd_le(Batch::splat(farthest)).any();
        Some(self.foot.least_radial_position(local, self.warp_reach)).filter(is_near)?;
        let warped = local + self.warp.at(local) * self.warp_reach;
        let foot = Some(self.foot.radial_position(warped)).filter(is_near)?;
        let mut crown = self.crown.radial_position(warped);
        if self.crown.second.is_none() {
            crown = crown.fast_min((local * self.crown_axes.map(f64::recip)).length());
        }
        Some(RadialPositionBatch { foot, crown })
    }
}

impl Lobes {
    fn radial_position(&mut self, at: PointBatch) -> Batch {
        let main = self.main.edge.radial_position(at - self.main.centre);
        match &mut self.second {
            Some(Lobe { centre, edge }) => soft_min(main, edge.radial_position(at - *centre), self.blend),
            None => main,
        }
    }

    fn least_radial_position(&self, at: PointBatch, slack: Point) -> Batch {
        let least = |lobe: &Lobe| lobe.edge.least_radial_position(at - lobe.centre, slack);
        self.second.as_ref().map_or(least(&self.main), |second| soft_min(least(&self.main), least(second), self.blend))
    }
}
