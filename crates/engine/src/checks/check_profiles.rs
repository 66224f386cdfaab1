use crate::map::Player;
use crate::map::kinds::spawn::Troop;
use crate::movement::{Buildings, Profile, ProfileSet};

/// The profiles by which a map is judged.
#[derive(Clone, Debug, PartialEq)]
pub struct CheckProfiles {
    /// For overlays, routes and exports.
    pub main: Profile,
    /// For loose ends and advice. It is the main one, unless that cannot go on land.
    pub judge: Profile,
    /// Light and heavy, if a spawn is judged by its type.
    troops: Option<[Profile; 2]>,
    /// What only these cannot reach is a warning.
    pub others: Vec<Profile>,
    /// For overlays, routes and exports, only the gates that open for this player are open.
    pub player: Option<Player>,
}

impl CheckProfiles {
    /// One profile judges everything.
    pub fn of(profile: &Profile) -> Self {
        Self { main: profile.clone(), judge: profile.clone(), troops: None, others: Vec::new(), player: None }
    }

    /// With no profile chosen: spawns by their type, and the rest by the set's usual profile.
    /// `built_in` has the game's `light` and `heavy`, for a set that lacks them.
    pub fn by_troop_type(profiles: &ProfileSet, built_in: &ProfileSet) -> Self {
        let troops = ["light", "heavy"]
            .map(|name| profiles.get(name).or(built_in.get(name)).unwrap_or(profiles.usual()).clone());
        // The built-in infantry and vehicle are examples that the game has no units for, and would only cry wolf.
        let is_fielded = |profile: &&Profile| !profiles.files().is_empty() || troops.contains(profile);
        Self {
            others: profiles
                .iter()
                .filter(|&other| other != profiles.usual() && other.judges_land())
                .filter(is_fielded)
                .cloned()
                .collect(),
            troops: Some(troops),
            ..Self::of(profiles.usual())
        }
    }

    /// Fails with a message that lists the names there are.
    pub fn named(profiles: &ProfileSet, name: &str) -> Result<Self, String> {
        let with_judge = |main: &Profile| Self {
            main: main.clone(),
            ..Self::of(if main.stands_on_ground() { main } else { profiles.usual() })
        };
        profiles.get(name).map(with_judge).ok_or_else(|| {
            let names: Vec<&str> = profiles.iter().map(Profile::name).collect();
            format!("there is no profile \"{name}\"; there are: {}", names.join(", "))
        })
    }

    pub fn as_player(self, player: Option<Player>) -> Self {
        Self { player, ..self }
    }

    /// As loose ends and advice see them.
    pub(super) fn impartial(&self) -> Self {
        Self { main: self.judge.clone(), player: None, ..self.clone() }
    }

    /// What is in the way for overlays, routes and exports.
    pub fn buildings(&self) -> Buildings {
        self.player.map_or(Buildings::Block, Buildings::BlockFor)
    }

    pub fn for_troop(&self, troop: Troop) -> &Profile {
        let Some([light, heavy]) = &self.troops else { return &self.judge };
        match troop {
            Troop::Light => light,
            Troop::Heavy => heavy,
        }
    }
}
