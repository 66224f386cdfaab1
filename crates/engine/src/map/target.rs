//! Which game a map is made for.

use super::fields::{HEIGHTMAP, HEXAGRAMS, NO_PASS, NO_PASS_HUMAN, PALETTE, PATHER, TARGET};
use super::settings::{BIOME, PLAYER_MAP_VERSION};
use super::text::{Change, JsonPath, Node};

/// The value of a map's `target` key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Target {
    StandardOfIron,
    /// The user's own game. The rules about Standard of Iron's lists, limits and tools do not apply.
    Custom,
}

impl Target {
    /// Reads the key, or without it infers the target from the other root keys.
    pub(super) fn from_root(root: &Node) -> Self {
        TARGET.text(root).parse().unwrap_or_else(|_| {
            let has_own_key = [HEXAGRAMS, PALETTE, HEIGHTMAP, PATHER, NO_PASS, NO_PASS_HUMAN]
                .iter()
                .any(|field| field.is_given(root));
            let has_game_key = [BIOME, PLAYER_MAP_VERSION].iter().any(|field| field.is_given(root));
            if has_own_key && !has_game_key { Self::Custom } else { Self::StandardOfIron }
        })
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The change that writes this target into a map.
    pub fn to_change(self) -> Change {
        Change::Set(JsonPath::of(TARGET), self.name().into())
    }
}
