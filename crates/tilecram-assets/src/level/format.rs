//! What kind of file a level is: by its name, and by what it holds.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::IgnoredAny;

use super::Problem;
use super::reader::{from_json, text};
use crate::signature::Signature;
use crate::text::listed;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    TiledMap,
    TiledWorld,
    Ldtk,
    /// Any of the three above.
    Json,
    TiledProject,
    MapBuilder,
    Nexxt,
    Csv,
    NameTable,
    Headerless,
    Picture,
    /// A file that is found beside levels, and what to give in its place.
    NotALevel(&'static str),
}

pub const GIVE_A_TILED_MAP: &str = "give a Tiled map (.tmx, .tmj) or world (.world)";
const GIVE_THE_PROJECT: &str = "give the .ldtk project that this level belongs to";

impl Format {
    pub fn of(path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "tmx" | "tmj" | "xml" => Self::TiledMap,
            "world" => Self::TiledWorld,
            "ldtk" => Self::Ldtk,
            "json" => Self::Json,
            "tiled-project" => Self::TiledProject,
            "gbm" => Self::MapBuilder,
            "nss" => Self::Nexxt,
            "csv" | "tsv" | "txt" => Self::Csv,
            "nam" => Self::NameTable,
            "png" | "bmp" | "gif" | "ase" | "aseprite" | "gbr" | "jpg" | "jpeg" => Self::Picture,
            "tsx" | "tsj" | "tx" | "tj" => Self::NotALevel(GIVE_A_TILED_MAP),
            "ldtkl" => Self::NotALevel(GIVE_THE_PROJECT),
            "fmp" => Self::NotALevel("in Mappy, save it as .map, and give that with --size"),
            _ => Self::Headerless,
        }
    }
}

/// What a file is, whatever its name says.
pub struct Contents {
    name: String,
    /// None if we do not read it as a level. [`Format::Json`] is for JSON that does not parse.
    pub format: Option<Format>,
    /// For when its name says otherwise.
    remedy: &'static str,
    /// False where a file of bare cells might look the same.
    pub is_certain: bool,
}

impl Contents {
    pub fn of(bytes: &[u8]) -> Self {
        let signature = Signature::of(bytes);
        let (format, remedy) = match signature {
            Signature::Png => (Some(Format::Picture), "rename it to end in .png"),
            Signature::Bmp => (Some(Format::Picture), "rename it to end in .bmp"),
            Signature::Gif => (Some(Format::Picture), "rename it to end in .gif"),
            Signature::Aseprite => (Some(Format::Picture), "rename it to end in .aseprite"),
            Signature::TileDesigner => (Some(Format::Picture), "rename it to end in .gbr"),
            Signature::MapBuilder => (Some(Format::MapBuilder), "rename it to end in .gbm"),
            Signature::Nexxt => (Some(Format::Nexxt), "rename it to end in .nss"),
            Signature::Xml => {
                (Some(Format::TiledMap), "if it is a Tiled map, rename it to end in .tmx")
            }
            Signature::Json => match from_json::<Keys>(&text(bytes)) {
                Ok(keys) => return Self::of_json(&keys),
                Err(_) if from_json::<IgnoredAny>(&text(bytes)).is_ok() => {
                    let name = "a JSON list, which is not from Tiled or LDtk".into();
                    return Self { name, format: None, remedy: EXPORT, is_certain: true };
                }
                Err(_) => {
                    (Some(Format::Json), "if it is from Tiled or LDtk, rename it to end in .json")
                }
            },
            Signature::OtherPicture(_) => (None, "save it as PNG, BMP, GIF or Aseprite"),
            Signature::Other(_, remedy) => (None, remedy),
            Signature::Text => {
                (Some(Format::Csv), "if it holds rows of tile ids, rename it to end in .csv")
            }
            Signature::Binary => (
                Some(Format::Headerless),
                "if it holds a byte for each cell, rename it to end in .bin, and give --size; \
                 if it should be text, save it as UTF-8",
            ),
        };
        let is_in_a_table = |byte: &u8| byte.is_ascii_digit() || b",; -\t\r\n".contains(byte);
        let is_certain = match format {
            Some(Format::Csv) => {
                bytes.iter().all(is_in_a_table) && bytes.contains(&b'\n') && bytes.contains(&b',')
            }
            Some(Format::Json | Format::Headerless) => false,
            _ => true,
        };
        Self { name: signature.to_string(), format, remedy, is_certain }
    }

    fn of_json(keys: &Keys) -> Self {
        let has_all = |wanted: &[&str]| wanted.iter().all(|&key| keys.contains_key(key));
        let (name, format, remedy) = match EDITORS.iter().find(|(wanted, ..)| has_all(wanted)) {
            Some(&(_, name, format, remedy)) => (name.into(), format, remedy),
            None => {
                let keys = listed(keys.keys().take(6));
                (
                    format!("JSON, but not from Tiled or LDtk (its keys include {keys})"),
                    None,
                    EXPORT,
                )
            }
        };
        Self { name, format, remedy, is_certain: true }
    }

    /// The format to read it in, for a name that stands for an editor's own file.
    pub fn settle(self, named: Format) -> Result<Format, Problem> {
        use Format::{Json, Ldtk, TiledMap, TiledWorld};
        match (named, self.format) {
            (Json, Some(found @ (TiledMap | TiledWorld | Ldtk))) => Ok(found),
            // Its reader will say where the JSON is broken.
            (TiledMap | TiledWorld | Ldtk, Some(Json)) => Ok(named),
            (_, found) if found == Some(named) => Ok(named),
            _ => Err(self.into_problem()),
        }
    }

    pub fn into_problem(self) -> Problem {
        Problem::OtherFile { name: self.name, remedy: self.remedy }
    }
}

/// Those of the outermost object.
type Keys = BTreeMap<String, IgnoredAny>;

const EXPORT: &str = "export the map as Tiled's TMX, or as CSV";
const RENAME_MAP: &str = "rename it to end in .tmj";
const RENAME_WORLD: &str = "rename it to end in .world";
const FOR_GFX: &str = "give its picture, or the file that it was exported from";

/// The keys that tell each kind of JSON file. The first row that fits counts.
#[rustfmt::skip]
const EDITORS: [(&[&str], &str, Option<Format>, &str); 19] = [
    (&["ogmoVersion"], "a file of Ogmo Editor's", None, EXPORT),
    (&["tileswide", "layers"], "a Pyxel Edit tilemap", None, EXPORT),
    (&["tileSize", "mapWidth"], "a Sprite Fusion map", None, EXPORT),
    (&["tilesetId", "events"], "an RPG Maker map", None, EXPORT),
    (&["_resourceType"], "a file of GB Studio's", None, "give the background's picture"),
    (&["_version", "scenes"], "a GB Studio project", None, "give a background's picture"),
    (&["frames", "meta"], "a sprite sheet's description, as Aseprite and TexturePacker export", None, FOR_GFX),
    (&["layers", "tilewidth"], "a Tiled map", Some(Format::TiledMap), RENAME_MAP),
    (&["layers", "tiledversion"], "a Tiled map", Some(Format::TiledMap), RENAME_MAP),
    (&["levels", "defs"], "an LDtk project", Some(Format::Ldtk), "rename it to end in .ldtk"),
    (&["maps"], "a Tiled world", Some(Format::TiledWorld), RENAME_WORLD),
    (&["patterns"], "a Tiled world", Some(Format::TiledWorld), RENAME_WORLD),
    (&["layerInstances"], "an LDtk level", None, GIVE_THE_PROJECT),
    (&["uniqueIdentifer"], "LDtk's simplified export of a level", None, GIVE_THE_PROJECT),
    (&["tilecount"], "a Tiled tileset", None, GIVE_A_TILED_MAP),
    (&["tilewidth", "image"], "a Tiled tileset", None, GIVE_A_TILED_MAP),
    (&["object", "type"], "a Tiled template", None, GIVE_A_TILED_MAP),
    (&["folders"], "a Tiled project", None, GIVE_A_TILED_MAP),
    (&["openFiles"], "a Tiled session", None, GIVE_A_TILED_MAP),
];
