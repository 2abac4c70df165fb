//! A new game: a bundled world with a generated map, in another size or land, at another difficulty, or with other settlers.

use toml::{Table, Value};

use super::edition::CURRENT;
use super::includes::land_of_seed;
use super::{Error, Opened, bundled};
use crate::base::Size;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difficulty {
    pub name: &'static str,
    pub about: &'static str,
    /// Multiplies how many wolves and raiders come.
    danger: f64,
    /// Days added to the winter.
    winter: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub world: &'static str,
    pub seed: u64,
    pub size: (&'static str, Size),
    pub difficulty: Difficulty,
    /// One of the world's `lands`. Any other is left to the seed.
    pub land: Option<String>,
    /// The numbers of the settlers who come, if they are not those that the world chooses.
    pub chosen: Option<Vec<u32>>,
}

impl Setup {
    pub const WORLDS: [&str; 3] = ["frontier", "meadow", "long-winter"];
    pub const SIZES: [(&str, Size); 3] =
        [("small", Size::new(80, 60)), ("medium", Size::new(128, 96)), ("large", Size::new(224, 168))];
    pub const DIFFICULTIES: [Difficulty; 4] = [
        Difficulty {
            name: "peaceful",
            about: "No wolves and no raiders, and a winter two days shorter.",
            danger: 0.0,
            winter: -2,
        },
        Difficulty {
            name: "gentle",
            about: "Half as many wolves and raiders, and a winter two days shorter.",
            danger: 0.5,
            winter: -2,
        },
        Difficulty { name: "normal", about: "The game as it is meant to be.", danger: 1.0, winter: 0 },
        Difficulty {
            name: "harsh",
            about: "Half as many wolves and raiders again, and a winter two days longer.",
            danger: 1.5,
            winter: 2,
        },
    ];

    pub fn usual(seed: u64) -> Self {
        Self {
            world: Self::WORLDS[0],
            seed,
            size: Self::SIZES[1],
            difficulty: Self::DIFFICULTIES[2],
            land: None,
            chosen: None,
        }
    }

    pub fn open(&self) -> Result<Opened, Error> {
        let text = self.text().ok_or_else(|| Error(format!("error: `{}` cannot be set up", self.world)))?;
        super::from_text(self.world, &text, Some(self.seed))
    }

    fn file(&self) -> Option<Table> {
        bundled::world(self.world)?.parse().ok()
    }

    /// The file names of the lands to choose from.
    pub fn lands(&self) -> Vec<String> {
        self.file().and_then(|mut file| file.remove("lands")?.try_into().ok()).unwrap_or_default()
    }

    pub fn land(&self) -> Option<String> {
        let lands = self.lands();
        self.land
            .clone()
            .filter(|land| lands.contains(land))
            .or_else(|| land_of_seed(&lands, self.seed).cloned())
    }

    /// How many settlers there are to choose among, and how many of them come. It is `None` if the world makes none.
    pub fn settlers(&self) -> Option<(u32, usize)> {
        let settlers = self.file()?.remove("settlers")?;
        Some((
            settlers.get("among")?.as_integer()?.try_into().ok()?,
            settlers.get("chosen")?.as_array()?.len(),
        ))
    }

    /// The world file, with everything in it moved so as to stay in the middle.
    fn text(&self) -> Option<String> {
        let mut world = self.file()?;
        if let Some(land) = self.land() {
            world.insert("lands".to_owned(), vec![land].into());
        }
        if let Some((settlers, chosen)) = world.get_mut("settlers").zip(self.chosen.clone()) {
            *settlers.get_mut("chosen")? = chosen.into();
        }
        let sides = [self.size.1.width, self.size.1.height].map(i64::from);
        let before = std::mem::replace(world.get_mut("map")?.get_mut("size")?, sides.to_vec().into());
        let shifts =
            [0, 1].map(|axis| (sides[axis] - before.get(axis).and_then(Value::as_integer).unwrap_or(0)) / 2);
        let placed = world.iter_mut().flat_map(|(_, value)| match value {
            Value::Array(list) => &mut list[..],
            single => std::slice::from_mut(single),
        });
        for at in placed.filter_map(|entry| entry.get_mut("at")?.as_array_mut()) {
            at.iter_mut()
                .zip(shifts)
                .for_each(|(part, shift)| *part = (part.as_integer().unwrap_or(0) + shift).into());
        }
        let winter_in =
            |file: &Table| file.get("rules")?.get("seasons")?.get("winter")?.get("days")?.as_integer();
        let land = self.land().and_then(|land| {
            CURRENT.parts.iter().find(|(name, _)| land.strip_suffix(".toml").unwrap_or(&land) == *name)
        });
        let winter = winter_in(&world).or_else(|| {
            land.into_iter().chain(CURRENT.base).find_map(|(_, text)| winter_in(&text.parse().ok()?))
        })?;
        table_at(&mut world, &["rules", "seasons", "winter"])?
            .insert("days".to_owned(), (winter + self.difficulty.winter).into());
        let story = table_at(&mut world, &["rules", "story"])?;
        let usual = story
            .get("difficulty")
            .and_then(|it| it.as_float().or(Some(it.as_integer().unwrap_or(1) as f64)));
        story.insert("difficulty".to_owned(), (usual.unwrap_or(1.0) * self.difficulty.danger).into());
        Some(world.to_string())
    }
}

fn table_at<'a>(root: &'a mut Table, path: &[&str]) -> Option<&'a mut Table> {
    path.iter()
        .try_fold(root, |table, &key| table.entry(key).or_insert_with(|| Table::new().into()).as_table_mut())
}
