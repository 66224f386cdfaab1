use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use hillwright_engine::checks::CheckedMap;
use hillwright_engine::grid::Cell;
use hillwright_render::export::encode_png;
use hillwright_render::scenery::Piece;
use hillwright_render::{self as render, Camera, Chase, ChokeOptions, Overlay, OverlayChoice, Shading, overlay};
use image::RgbaImage;

use super::{Failure, LoadedMap, Output, ProfileChoice, parse_cell};
use crate::disk::export::{ExportTarget, check_suffix};

#[derive(clap::Args)]
pub struct RenderCommand {
    /// The map
    #[arg(value_hint = clap::ValueHint::FilePath)]
    map: PathBuf,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Draw the 3D view, which needs a graphics adapter but no display
    #[arg(long = "3d")]
    in_3d: bool,
    /// In 3D, colour the ground by its class as the map does, and not by its biome
    #[arg(long, requires = "in_3d")]
    classes: bool,
    /// What to show over the map
    #[arg(long, default_value = overlay::DEFAULT.id, value_parser = overlay_parser())]
    overlay: Overlay,
    /// With the regions, join each to its chokes by lines
    #[arg(long)]
    graph: bool,
    #[command(flatten)]
    limit: super::analyse::ChokeLimit,
    /// About how many pixels the longer side has
    #[arg(long, default_value_t = 1400, value_parser = clap::value_parser!(u32).range(16..=4096))]
    size: u32,
    /// Put a figure on this cell and look at it from close behind
    #[arg(long, value_name = "X,Z", value_parser = parse_cell, requires = "in_3d")]
    chase: Option<Cell>,
    /// The figure's height, in world units
    #[arg(long, value_name = "HEIGHT", requires = "chase", default_value_t = Chase::default().body_height, value_parser = within(0.1, 100.0))]
    body: f32,
    /// How far the chasing camera looks down, in degrees
    #[arg(long, value_name = "DEGREES", requires = "chase", default_value_t = Chase::default().pitch, value_parser = within(0.0, 89.0))]
    pitch: f32,
    /// How far behind the figure it is, in world units
    #[arg(long, requires = "chase", default_value_t = Chase::default().distance, value_parser = within(0.5, 1000.0))]
    distance: f32,
    /// Its field of view from top to bottom, in degrees
    #[arg(long, value_name = "DEGREES", requires = "chase", default_value_t = Chase::default().field_of_view, value_parser = within(5.0, 120.0))]
    fov: f32,
    /// Where the camera stands, in degrees: 0 is south of what it looks at, 90 east
    #[arg(long, value_name = "DEGREES", requires = "in_3d", allow_hyphen_values = true)]
    yaw: Option<i16>,
    #[command(flatten)]
    profile_choice: ProfileChoice,
}

fn within(least: f32, most: f32) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        text.parse()
            .ok()
            .filter(|number| (least..=most).contains(number))
            .ok_or(format!("give a number from {least} to {most}"))
    }
}

/// Takes the overlays that need no cell to start from.
fn overlay_parser() -> impl TypedValueParser<Value = Overlay> {
    let offered = || overlay::ALL.iter().copied().filter(|overlay| overlay.origin.is_none());
    let is_called = |overlay: &Overlay, id: &str| overlay.id == id || overlay.other_id == Some(id);
    PossibleValuesParser::new(offered().map(|overlay| PossibleValue::new(overlay.id).aliases(overlay.other_id)))
        .try_map(move |id| offered().find(|overlay| is_called(overlay, &id)).ok_or("there is no such overlay"))
}

impl RenderCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<(), Failure> {
        check_suffix(&self.output, "png")?;
        let subject = LoadedMap::open(&self.map, &self.profile_choice)?;
        let checked = subject.checked();
        let chokes = ChokeOptions { widest: self.limit.widest_choke, has_graph: self.graph };
        let overlay = OverlayChoice::from(self.overlay).with_chokes(chokes);
        let picture = if self.in_3d {
            let landscape = &checked.landscape;
            let figure = self.chase.map(|cell| subject.on_map(cell, "--chase")).transpose()?;
            let mut camera = Camera::overview(landscape);
            camera.yaw = self.yaw.map_or(if figure.is_some() { 0.0 } else { camera.yaw }, f32::from);
            let mut body = Piece::default();
            if let Some(cell) = figure {
                let chase = Chase {
                    body_height: self.body,
                    pitch: self.pitch,
                    distance: self.distance,
                    field_of_view: self.fov,
                };
                camera = chase.camera(landscape, cell, camera.yaw);
                body = render::scenery::figure(landscape, cell, self.body);
                let hidden = 100.0 * chase.hidden_share(landscape, cell, camera.yaw);
                out.line(format!("the terrain hides {hidden:.0}% of the figure"))?;
            }
            self.still(checked, overlay, camera, body)?
        } else {
            render::top_down(&checked, &Shading::new(overlay, &checked.analysis), self.size)
        };
        Ok(ExportTarget { path: &self.output, inputs: &subject.files() }.write(&encode_png(picture)?)?)
    }

    #[cfg(feature = "gui")]
    fn still(
        &self,
        checked: CheckedMap,
        overlay: OverlayChoice,
        camera: Camera,
        figure: Piece,
    ) -> Result<RgbaImage, Failure> {
        let size = [self.size, self.size * 5 / 8];
        Ok(render::view3d::still(
            checked,
            render::view3d::Shot { overlay, shows_classes: self.classes, camera, figure, size },
        )?)
    }

    #[cfg(not(feature = "gui"))]
    fn still(&self, _: CheckedMap, _: OverlayChoice, _: Camera, _: Piece) -> Result<RgbaImage, Failure> {
        Err("this build has no 3D view: it was made without the gui feature".into())
    }
}
