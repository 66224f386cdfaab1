//! The root keys that say how a map is played and how it looks. Only the game acts on them.

use super::catalog::NameList;
use super::fields::fields;
use super::text::{JsonPath, Step};
use crate::map::fields::{Field, FieldType, Words, X, Z};

const TIMES_OF_DAY: Words =
    Words::Game { groups: &[&["day"], &["morning"], &["afternoon"], &["night"]], fallback: "takes it as day" };
const GOALS: Words = Words::Game {
    groups: &[&["elimination"], &["control_structures"], &["capture_structures"], &["survive_time"], &["undead_zones"]],
    fallback: "takes it as elimination",
};
const DEFEATS: Words = Words::Game {
    groups: &[&["no_units"], &["no_key_structures"], &["no_commander"], &["only_commander_remaining"]],
    fallback: "ignores it",
};
const OBJECTIVE_TYPES: Words = Words::Game {
    groups: &[&["clear_undead_zone"], &["purify_shrine"], &["survive_undead_wave"]],
    fallback: "ignores the objective",
};
const PRECIPITATION: Words = Words::Game { groups: &[&["rain"], &["snow"]], fallback: "takes it as rain" };
const INTENSITIES: Words =
    Words::Game { groups: &[&["medium"], &["light"], &["heavy"]], fallback: "takes the default" };
const TIME_MODES: Words =
    Words::Game { groups: &[&["locked"], &["scripted"], &["continuous"]], fallback: "takes it as locked" };
const STRUCTURE_TYPES: Words =
    Words::Catalog { list: NameList::Structures, default: "barracks", fallback: "finds no such structure" };
const LIGHTING_PROFILES: Words =
    Words::Catalog { list: NameList::LightingProfiles, default: "mediterranean_summer", fallback: "takes the default" };
const GROUND_TYPES: Words =
    Words::Catalog { list: NameList::GroundTypes, default: "forest_mud", fallback: "takes the default" };
const HERITAGES: Words = Words::Catalog { list: NameList::Nations, default: "", fallback: "goes by the structures" };

const RGB: &[&str] = &["red", "green", "blue"];
const RANGE: &[&str] = &["least", "most"];

fields! {
    DESCRIPTION = "description", "Description", Text, "Shown in the game's list of maps.";
    THUMBNAIL = "thumbnail", "Thumbnail", Text, "A picture for that list. The game reads it only for its built-in maps.";
    HIDDEN = "skirmish_hidden", "Mission only", Switch, "Spares the map the skirmish advice. The game ignores it.";
    PLAYER_MAP_VERSION = "player_map_version", "My Maps version", Number(Whole, None), "Must be 1 for the game to list the map in My Maps.";
    FIELD_DEFENCES = "field_defences", "Field defences", Switch, "In a mission, players may build barricades and traps.";
    ARENA_GAMES = "arena_games", "Arena games", Switch, "Fills the stands of an amphitheatre.";
    MOST_TROOPS = "max_troops_per_player", "Most troops", Number(Whole, Some(250.0)), "For each player.";
    ROCKFALL_CACHES = "hill_rockfall_caches", "Stones on ramps", SwitchOnByDefault, "A pile to roll, at the top of each ramp that climbs 1.5 or more.";
    TIME_OF_DAY = "time_of_day", "Time of day", Word(TIMES_OF_DAY), "The light at the start.";

    STARTING_RESOURCES = "starting_resources", "Starting resources", Object(RESOURCES), "What each player has to spend.";
    GOLD = "gold", "Gold", Number(Whole, Some(0.0)), "In whole pieces.";
    FOOD = "food", "Food", Number(Whole, Some(0.0)), "In whole pieces.";
    WOOD = "wood", "Wood", Number(Whole, Some(0.0)), "In whole pieces.";
    STONE = "stone", "Stone", Number(Whole, Some(0.0)), "In whole pieces.";
    IRON = "iron", "Iron", Number(Whole, Some(0.0)), "In whole pieces.";

    VICTORY = "victory", "Victory", Object(&[GOAL, KEY_STRUCTURES, LEAST_HELD, DURATION, DEFEAT, OBJECTIVES]), "How a match ends.";
    GOAL = "type", "Won by", Word(GOALS), "Killing every enemy commander always wins too.";
    KEY_STRUCTURES = "key_structures", "Key structures", WordList(STRUCTURE_TYPES, &["barracks"]), "The buildings that count.";
    LEAST_HELD = "min_count", "Structures to hold", Number(Whole, Some(1.0)), "For control_structures and capture_structures.";
    DURATION = "duration", "Time to survive", Number(Seconds, None), "For survive_time.";
    DEFEAT = "defeat_conditions", "Lost by", WordList(DEFEATS, USUAL_DEFEATS), "Any one of these loses the match.";
    OBJECTIVES = "undead_objectives", "Undead objectives", Objects(&[OBJECTIVE, OBJECTIVE_ZONE, WAVE_COUNT]), "They count with every way to win.";
    OBJECTIVE = "type", "Objective", Word(OBJECTIVE_TYPES), "What is to be done there.";
    OBJECTIVE_ZONE = "zone_id", "Zone", Text, "The id of an undead zone.";
    WAVE_COUNT = "wave_count", "Waves", Number(Whole, Some(1.0)), "For survive_undead_wave.";

    CAMERA = "camera", "Camera", Object(&[CAMERA_CENTRE, DISTANCE, TILT, YAW, YAW_ALIAS, FIELD_OF_VIEW, NEAR, FAR]), "The view at the start.";
    CAMERA_CENTRE = "center", "Looks at", Numbers(&["x", "y", "z"]), "In world units from the middle, whatever the map's coordinates.";
    DISTANCE = "distance", "Distance", Number(Size, Some(15.0)), "From what it looks at.";
    TILT = "tilt_deg", "Tilt", Number(Degrees, Some(45.0)), "Down from level.";
    YAW = "yaw", "Yaw", Number(Facing, Some(225.0)), "Round what it looks at: from the south at 0° and the east at 90°.";
    YAW_ALIAS = "yaw_deg", "Yaw, other key", Number(Facing, None), "The same, if there is no yaw.";
    FIELD_OF_VIEW = "fov_y", "Field of view", Number(Degrees, Some(45.0)), "From top to bottom.";
    NEAR = "near", "Near plane", Number(Size, Some(1.0)), "Nothing nearer is drawn.";
    FAR = "far", "Far plane", Number(Size, Some(200.0)), "Nothing farther is drawn.";

    RAIN = "rain", "Weather", Object(&[RAINS, FALL, INTENSITY, WIND, WIND_DIRECTION, CYCLE, SHOWER, FADE]), "Rain or snow.";
    RAINS = "enabled", "Falls", Switch, "Whether there is any.";
    FALL = "type", "Kind", Word(PRECIPITATION), "What falls.";
    INTENSITY = "intensity", "Intensity", NumberOr(INTENSITIES, 0.5), "A word, or a number from 0 to 1.";
    WIND = "wind_strength", "Wind", Number(Factor, Some(0.0)), "How hard it blows.";
    WIND_DIRECTION = "wind_direction", "Wind direction", Number(Facing, Some(45.0)), "Towards the south at 0° and the east at 90°.";
    CYCLE = "cycle_duration", "Cycle", Number(Seconds, Some(300.0)), "From one shower to the next.";
    SHOWER = "active_duration", "Shower", Number(Seconds, Some(60.0)), "How long it falls.";
    FADE = "fade_duration", "Fade", Number(Seconds, Some(5.0)), "How long it takes to begin and to end.";

    ENVIRONMENT = "environment", "Light", Object(&[START_TIME, TIME_MODE, DAY_LENGTH, LIGHTING, FOG, EXPOSURE, CLOUD_COVER]), "The sun and the air.";
    START_TIME = "start_time", "Hour", Number(Factor, None), "At the start, from 0 to 24.";
    TIME_MODE = "time_mode", "Clock", Word(TIME_MODES), "Whether the sun moves.";
    DAY_LENGTH = "day_length_seconds", "Length of a day", Number(Seconds, Some(1800.0)), "If the sun moves.";
    LIGHTING = "lighting_profile", "Colouring", Word(LIGHTING_PROFILES), "The colours of the sun and the sky.";
    CLOUD_COVER = "cloud_cover", "Clouds", Number(Share, None), "From 0 to 1.";
    FOG = "fog_density", "Haze", Number(Plain, None), "Over the whole map.";
    EXPOSURE = "exposure", "Exposure", Number(Plain, None), "Of the picture.";

    BIOME = "biome", "Biome", Object(GROUND), "The look of the ground, and what the game scatters on it.";
    GROUND_TYPE = "ground_type", "Ground", Word(GROUND_TYPES), "Sets the defaults of the other keys.";
    HERITAGE = "heritage", "Heritage", Word(HERITAGES), "The nation whose look the scenery has; if absent, the one with more structures.";
    BIOME_SEED = "seed", "Seed", Number(Seed, Some(1337.0)), "For all that is scattered.";
    HEIGHT_NOISE = "height_noise", "Height noise", Numbers(&["height", "frequency"]), "Small bumps over the whole map.";
    SCATTERS_TREES = "procedural_trees_enabled", "Scatter trees", SwitchOnByDefault, "They block, and Hillwright does not follow them.";
    SCATTERS_BOULDERS = "procedural_boulders_enabled", "Scatter boulders", SwitchOnByDefault, "They block, and Hillwright does not follow them.";
    SCATTERS_ORE = "procedural_iron_ore_enabled", "Scatter ore", SwitchOnByDefault, "It blocks, and Hillwright does not follow it.";
    FOREST_DENSITY = "forest_density", "Forest density", Number(Factor, Some(1.0)), "Up to 6.";
    TREE_MIX = "tree_mix", "Tree mix", Object(&[PINE, OLIVE, CYPRESS, PALM]), "The share of each kind of tree.";
    PINE = "pine", "Pine", Number(Factor, None), "A factor on the number of pines.";
    OLIVE = "olive", "Olive", Number(Factor, None), "A factor on the number of olive trees.";
    CYPRESS = "cypress", "Cypress", Number(Factor, None), "A factor on the number of cypresses.";
    PALM = "palm", "Palm", Number(Factor, None), "A factor on the number of palms.";
    PLANT_DENSITY = "plant_density", "Plant density", Number(Factor, None), "Of small plants.";
    PATCH_DENSITY = "patch_density", "Grass density", Number(Factor, None), "Of tufts of grass.";
    PATCH_JITTER = "patch_jitter", "Grass jitter", Number(Factor, None), "How unevenly they stand.";
    BLADE_HEIGHT = "blade_height", "Blade height", Numbers(RANGE), "Of grass.";
    BLADE_WIDTH = "blade_width", "Blade width", Numbers(RANGE), "Of grass.";
    SWAY = "sway_strength", "Sway", Number(Factor, None), "Of grass in the wind.";
    SWAY_SPEED = "sway_speed", "Sway speed", Number(Factor, None), "Of grass in the wind.";
    GRASS = "grass_primary", "Grass", Numbers(RGB), "Each from 0 to 1.";
    OTHER_GRASS = "grass_secondary", "Other grass", Numbers(RGB), "Each from 0 to 1.";
    DRY_GRASS = "grass_dry", "Dry grass", Numbers(RGB), "Each from 0 to 1.";
    SOIL = "soil_color", "Soil", Numbers(RGB), "Each from 0 to 1.";
    LOW_ROCK = "rock_low", "Low rock", Numbers(RGB), "Each from 0 to 1.";
    HIGH_ROCK = "rock_high", "High rock", Numbers(RGB), "Each from 0 to 1.";
    IS_IRREGULAR = "ground_irregularity_enabled", "Uneven ground", SwitchOnByDefault, "Gentle waves over the whole map.";
    IRREGULARITY_SCALE = "irregularity_scale", "Its scale", Number(Factor, None), "How close the waves are.";
    IRREGULARITY = "irregularity_amplitude", "Its height", Number(Factor, None), "How high the waves are.";
    SNOW = "snow_color", "Snow", Numbers(RGB), "Each from 0 to 1.";
    SPAWN_EDGE_PADDING = "spawn_edge_padding", "Edge padding", Number(Plain, None), "The share of the map along its edges that gets no scatter.";
    SNOW_COVERAGE = "snow_coverage", "Snow cover", Number(Plain, None), "From 0 to 1.";
    MOISTURE_LEVEL = "moisture_level", "Moisture", Number(Plain, None), "From 0 to 1.";
    CRACK_INTENSITY = "crack_intensity", "Cracks", Number(Plain, None), "Of dry soil, from 0 to 1.";
    ROCK_EXPOSURE = "rock_exposure", "Bare rock", Number(Plain, None), "From 0 to 1.";
    GRASS_SATURATION = "grass_saturation", "Grass saturation", Number(Plain, None), "A factor on its colour.";
    SOIL_ROUGHNESS = "soil_roughness", "Soil roughness", Number(Plain, None), "From 0 to 1.";
    BACKGROUND_BLADE_DENSITY = "background_blade_density", "Loose grass", Number(Plain, None), "The density of blades between the tufts.";
    BACKGROUND_SWAY_VARIANCE = "background_sway_variance", "Its sway variance", Number(Plain, None), "Of the blades between the tufts.";
    BACKGROUND_SCATTER_RADIUS = "background_scatter_radius", "Its scatter radius", Number(Plain, None), "Of the blades between the tufts.";
    TERRAIN_MACRO_NOISE_SCALE = "terrain_macro_noise_scale", "Coarse texture", Number(Plain, None), "The scale of large patches of colour.";
    TERRAIN_DETAIL_NOISE_SCALE = "terrain_detail_noise_scale", "Fine texture", Number(Plain, None), "The scale of small patches of colour.";
    TERRAIN_SOIL_HEIGHT = "terrain_soil_height", "Soil height", Number(Plain, None), "Below which soil shows.";
    TERRAIN_SOIL_SHARPNESS = "terrain_soil_sharpness", "Soil sharpness", Number(Plain, None), "Of the edge between soil and grass.";
    TERRAIN_ROCK_THRESHOLD = "terrain_rock_threshold", "Rock threshold", Number(Plain, None), "The slope from which rock shows.";
    TERRAIN_ROCK_SHARPNESS = "terrain_rock_sharpness", "Rock sharpness", Number(Plain, None), "Of the edge between rock and grass.";
    TERRAIN_AMBIENT_BOOST = "terrain_ambient_boost", "Ambient boost", Number(Plain, None), "A factor on the light in shadow.";
    TERRAIN_ROCK_DETAIL_STRENGTH = "terrain_rock_detail_strength", "Rock detail", Number(Plain, None), "The strength of its texture.";

    WILDLIFE = "wildlife", "Wildlife", Object(&[HAS_WILDLIFE, WILDLIFE_SEED, NEAR_RADIUS, FAR_RADIUS, SHEEP, WOLVES, BIRDS, MONKEYS]), "If this is absent, the game adds its own, but no monkeys.";
    HAS_WILDLIFE = "enabled", "Animals", SwitchOnByDefault, "Whether there are any.";
    WILDLIFE_SEED = "seed", "Seed", Number(Seed, None), "For where they appear.";
    NEAR_RADIUS = "near_simulation_radius", "Near radius", Number(Size, Some(48.0)), "Within which they are simulated in full.";
    FAR_RADIUS = "far_simulation_radius", "Far radius", Number(Size, Some(96.0)), "Within which they are simulated at all.";
    SHEEP = "sheep", "Sheep", Object(ANIMALS), "The Wildlife tool lays their ranges.";
    WOLVES = "wolves", "Wolves", Object(ANIMALS), "The Wildlife tool lays their ranges.";
    BIRDS = "birds", "Birds", Object(ANIMALS), "The Wildlife tool lays their ranges.";
    MONKEYS = "monkeys", "Monkeys", Object(ANIMALS), "The Wildlife tool lays their ranges.";
    MOVE_SPEED = "move_speed", "Speed", Number(Factor, None), "In world units a second.";
    FLEE_SPEED = "flee_speed", "Fleeing speed", Number(Factor, None), "In world units a second.";
    GROUPS = "groups", "Groups", Number(Whole, None), "How many there are.";
    SMALLEST_GROUP = "group_size_min", "Smallest group", Number(Whole, None), "In animals.";
    LARGEST_GROUP = "group_size_max", "Largest group", Number(Whole, None), "In animals.";
    ROAMS = "roam_radius", "Roam", Number(Size, None), "How far a group wanders.";
    ALERT = "alert_radius", "Alert", Number(Size, None), "How near a troop may come unnoticed.";
    AGGRESSION = "aggression", "Aggression", Number(Share, None), "From 0 to 1.";
    RESPAWNS = "respawn", "Comes back", SwitchOnByDefault, "Whether a dead group is replaced.";
    RESPAWN_DELAY = "respawn_delay", "After", Number(Seconds, None), "How long that takes.";
    FLIGHT_HEIGHT = "flight_height", "Flight height", Number(Size, None), "Of birds.";
    SOONEST_FLIGHT = "flyover_interval_min", "Soonest flight", Number(Seconds, None), "Between two flights of birds.";
    LATEST_FLIGHT = "flyover_interval_max", "Latest flight", Number(Seconds, None), "Between two flights of birds.";
    RANGES = "spawn_areas", "Ranges", Objects(AREA), "Where groups appear.";
    PACKS = "waves", "Waves", Objects(&[X, Z, REACH, TIMING, PACK_SIZE, PACK_LABEL]), "Packs that come at set times.";
    TIMING = "timing", "Time", Number(Seconds, None), "From the start.";
    PACK_SIZE = "pack_size", "Pack", Number(Whole, Some(4.0)), "In animals.";
    PACK_LABEL = "label", "Message", Text, "Shown when it comes.";

    REACH = "radius", "Radius", Number(Reach, None), "In the unit of positions.";
    SCOUTED_AREAS = "scouted_areas", "Scouted areas", Objects(AREA), "Ground that is seen from the start.";
    FOG_ZONES = "fog_zones", "Fog zones", Objects(&[X, Z, FOG_WIDTH, FOG_DEPTH, FOG_DENSITY]), "Upright boxes of fog.";
    FOG_WIDTH = "width", "Width", Number(Reach, Some(10.0)), "From west to east.";
    FOG_DEPTH = "height", "Depth", Number(Reach, Some(10.0)), "From north to south.";
    FOG_DENSITY = "density", "Density", Number(Share, Some(0.6)), "From 0 to 1.";
}

pub const RESOURCES: &[Field] = &[GOLD, FOOD, WOOD, STONE, IRON];
pub const USUAL_DEFEATS: &[&str] = &["no_commander", "only_commander_remaining"];
const AREA: &[Field] = &[X, Z, REACH];

#[rustfmt::skip]
const GROUND: &[Field] = &[
    GROUND_TYPE, HERITAGE, BIOME_SEED, SCATTERS_TREES, SCATTERS_BOULDERS, SCATTERS_ORE, FOREST_DENSITY, TREE_MIX, HEIGHT_NOISE,
    IS_IRREGULAR, IRREGULARITY_SCALE, IRREGULARITY, GRASS, OTHER_GRASS, DRY_GRASS, SOIL, LOW_ROCK, HIGH_ROCK,
    PLANT_DENSITY, PATCH_DENSITY, PATCH_JITTER, BLADE_HEIGHT, BLADE_WIDTH, SWAY, SWAY_SPEED, SNOW, SNOW_COVERAGE,
    MOISTURE_LEVEL, CRACK_INTENSITY, ROCK_EXPOSURE, GRASS_SATURATION, SOIL_ROUGHNESS, SPAWN_EDGE_PADDING,
    BACKGROUND_BLADE_DENSITY, BACKGROUND_SWAY_VARIANCE, BACKGROUND_SCATTER_RADIUS, TERRAIN_MACRO_NOISE_SCALE,
    TERRAIN_DETAIL_NOISE_SCALE, TERRAIN_SOIL_HEIGHT, TERRAIN_SOIL_SHARPNESS, TERRAIN_ROCK_THRESHOLD,
    TERRAIN_ROCK_SHARPNESS, TERRAIN_AMBIENT_BOOST, TERRAIN_ROCK_DETAIL_STRENGTH,
];

#[rustfmt::skip]
const ANIMALS: &[Field] = &[
    HAS_WILDLIFE, GROUPS, SMALLEST_GROUP, LARGEST_GROUP, ROAMS, MOVE_SPEED, FLEE_SPEED, ALERT, AGGRESSION, RESPAWNS,
    RESPAWN_DELAY, FLIGHT_HEIGHT, SOONEST_FLIGHT, LATEST_FLIGHT, RANGES, PACKS,
];

#[rustfmt::skip]
pub const ALL: &[Field] = &[
    DESCRIPTION, THUMBNAIL, PLAYER_MAP_VERSION, HIDDEN, MOST_TROOPS, ROCKFALL_CACHES, FIELD_DEFENCES, ARENA_GAMES,
    TIME_OF_DAY, VICTORY, STARTING_RESOURCES, CAMERA, BIOME, RAIN, ENVIRONMENT, WILDLIFE, FOG_ZONES, SCOUTED_AREAS,
];

/// The fields of an entry, if this is one of the settings' lists.
pub(super) fn of_entries_in(list: &JsonPath) -> Option<&'static [Field]> {
    let [Step::Key(key)] = list.steps() else { return None };
    let FieldType::Objects(fields) = ALL.iter().find(|field| field.key == key)?.field_type else { return None };
    Some(fields)
}
