use crate::grid::MapGrid;

/// The figures that the game switches when a map reaches 128 cells a side.
#[derive(Debug, PartialEq)]
pub struct Scale {
    pub hill_height: f64,
    /// A hill is at least this share of its narrower side tall, unless it has `exact_height`.
    pub least_height_share: f64,
    pub mountain_height: f64,
    /// The share of a half-extent that is crown when the hill does not say.
    pub crown_share: f64,
    /// The longest slope, in cells, is the greater of this and `slope_per_height` times the height.
    pub shortest_slope: f64,
    pub slope_per_height: f64,
    /// How far the crown sags towards its edge, as a share of the height.
    pub crown_sag: f32,
    pub mound_warp: f64,
    pub mound_foot_roughness: f32,
    pub mound_crown_roughness: f32,
    pub mound_has_second_lobe: bool,
    pub band_warp: f64,
    pub band_foot_roughness: f32,
    pub band_crown_roughness: f32,
    pub lane_half_width: f64,
    pub erodes: bool,
}

const SMALL: Scale = Scale {
    hill_height: 1.0,
    least_height_share: 0.0,
    mountain_height: 1.0,
    crown_share: 0.68,
    shortest_slope: 3.25,
    slope_per_height: 3.15,
    crown_sag: 0.0,
    mound_warp: 0.055,
    mound_foot_roughness: 0.16,
    mound_crown_roughness: 0.075,
    mound_has_second_lobe: false,
    band_warp: 0.11,
    band_foot_roughness: 0.13,
    band_crown_roughness: 0.07,
    lane_half_width: 3.0,
    erodes: false,
};

const LARGE: Scale = Scale {
    hill_height: 2.8,
    least_height_share: 0.18,
    mountain_height: 1.9,
    crown_share: 0.42,
    shortest_slope: 7.0,
    slope_per_height: 4.2,
    crown_sag: 0.06,
    mound_warp: 0.085,
    mound_foot_roughness: 0.34,
    mound_crown_roughness: 0.21,
    mound_has_second_lobe: true,
    band_warp: 0.17,
    band_foot_roughness: 0.28,
    band_crown_roughness: 0.19,
    lane_half_width: 7.25,
    erodes: true,
};

impl Scale {
    pub fn of(grid: MapGrid) -> &'static Self {
        if grid.is_large() { &LARGE } else { &SMALL }
    }
}
