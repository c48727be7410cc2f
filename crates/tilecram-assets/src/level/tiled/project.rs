//! A project's classes. Tiled leaves a property out of a map when it has its class's default.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::document::{Class, ObjectTypes, Owner, Project};
use super::load;
use super::members::{Member, Members};
use crate::level::limits::MAX_NESTING;
use crate::level::reader::beside;
use crate::level::tally::{Tally, within};
use crate::level::{Problem, Properties, Reader};

/// A map's own folder and those above it.
const FOLDERS_SEARCHED: usize = 5;
/// The search goes no higher than a folder that holds one of these.
const TOP_OF_A_GAME: [&str; 2] = [".git", "tilecram.toml"];

/// By name.
type Classes = FxHashMap<String, Vec<Class>>;

#[derive(Default)]
pub struct Projects {
    /// From the projects that the user named, which then stand for every map.
    chosen: Option<Rc<Classes>>,
    by_folder: FxHashMap<PathBuf, Rc<Classes>>,
}

impl Projects {
    pub fn choose(&mut self, reader: &mut Reader, project: &Path) -> Result<(), Problem> {
        add_project(reader, Rc::make_mut(self.chosen.get_or_insert_default()), project)
    }

    /// The properties of something in `file`: its own, and then those of its class.
    pub fn resolve(
        &mut self,
        reader: &mut Reader,
        file: &Path,
        (owner, class): (Owner, Option<&str>),
        own: &Members,
    ) -> Result<Properties, Problem> {
        let class = class.filter(|class| !class.is_empty());
        let is_plain = class.is_none() && !own.values().any(Member::has_a_class);
        let classes = if is_plain { Rc::default() } else { self.classes(reader, file) };
        let defaults = class.and_then(|class| defaults(&classes, class, owner));
        // Every map may embed the same tileset. It is kept once, so what the file itself spells out does not count.
        let is_spelt_out =
            defaults.is_none() && own.values().all(|member| matches!(member, Member::Plain(_)));
        let mut uncounted = Tally::default();
        let mut flat = Flattener {
            classes: &classes,
            tally: if owner == Owner::Tile && is_spelt_out {
                &mut uncounted
            } else {
                &mut reader.tally
            },
            properties: Properties::new(),
            unknown: BTreeSet::new(),
        };
        flat.add_members("", own, defaults, 0)?;
        let Flattener { properties, unknown, .. } = flat;
        for class in unknown {
            reader.warn(file, format_args!(
                "no Tiled project was found that has the class {class:?}, so its members have no defaults; \
                 give the .tiled-project file with the maps"
            ));
        }
        Ok(properties)
    }

    fn classes(&mut self, reader: &mut Reader, file: &Path) -> Rc<Classes> {
        let folder = file.parent().unwrap_or(file);
        self.chosen.clone().unwrap_or_else(|| {
            self.by_folder
                .entry(folder.into())
                .or_insert_with(|| Rc::new(search(reader, folder)))
                .clone()
        })
    }
}

/// The classes of the nearest project, or else of the nearest list of object types from before there were projects.
fn search(reader: &mut Reader, folder: &Path) -> Classes {
    let (mut classes, mut object_types) = (Classes::default(), None);
    for folder in std::iter::successors(Some(folder.to_owned()), |folder| above(folder))
        .take(FOLDERS_SEARCHED)
    {
        let entries = reader.files.list(&folder).unwrap_or_default();
        let names = BTreeSet::from_iter(entries.into_iter().map(|entry| entry.name));
        let mut projects =
            names.iter().filter(|name| name.extension().is_some_and(|it| it == "tiled-project"));
        if let Some(project) = projects.next().map(|name| folder.join(name)) {
            if projects.next().is_some() {
                reader.warn(&project, "classes are taken from this project; to use another in its folder, give that with the maps");
            }
            let added = add_project(reader, &mut classes, &project);
            warn_if_unread(reader, &project, added);
            return classes;
        }
        let old = ["objecttypes.xml", "objecttypes.json"]
            .into_iter()
            .find(|name| names.contains(Path::new(name)));
        object_types = object_types.or(old.map(|name| folder.join(name)));
        if TOP_OF_A_GAME.iter().any(|name| names.contains(Path::new(name))) {
            break;
        }
    }
    if let Some(path) = object_types {
        add_object_types(reader, &mut classes, &path);
    }
    classes
}

fn above(folder: &Path) -> Option<PathBuf> {
    match folder.components().next_back() {
        Some(Component::Normal(_)) => folder.parent().map(PathBuf::from),
        Some(Component::RootDir | Component::Prefix(_)) => None,
        _ => Some(folder.join("..")),
    }
}

fn add_project(reader: &mut Reader, classes: &mut Classes, path: &Path) -> Result<(), Problem> {
    let Project { property_types, object_types_file } = reader.json(path)?;
    add(classes, property_types);
    if !object_types_file.is_empty() {
        add_object_types(reader, classes, &beside(path, &object_types_file));
    }
    Ok(())
}

fn add_object_types(reader: &mut Reader, classes: &mut Classes, path: &Path) {
    let added = load(reader, path).map(|ObjectTypes(types)| add(classes, types));
    warn_if_unread(reader, path, added);
}

fn add(classes: &mut Classes, more: Vec<Class>) {
    more.into_iter().for_each(|class| classes.entry(class.name.clone()).or_default().push(class));
}

/// The user did not name the file, and the map can be read without it.
fn warn_if_unread(reader: &mut Reader, path: &Path, result: Result<(), Problem>) {
    if let Err(problem) = result {
        reader.warn(path, format_args!("its classes give no defaults: {problem}"));
    }
}

fn defaults<'a>(classes: &'a Classes, name: &str, owner: Owner) -> Option<&'a Members> {
    let is_for_owner =
        |class: &&Class| class.use_as.as_ref().is_none_or(|owners| owners.contains(&owner));
    classes.get(name)?.iter().find(is_for_owner).map(|class| &class.members)
}

/// Names each member of a class or a list, as in `patrol.speed` and `drops.0`.
struct Flattener<'a> {
    classes: &'a Classes,
    tally: &'a mut Tally,
    properties: Properties,
    unknown: BTreeSet<String>,
}

impl<'a> Flattener<'a> {
    fn add_members(
        &mut self,
        prefix: &str,
        own: &'a Members,
        defaults: Option<&'a Members>,
        depth: usize,
    ) -> Result<(), Problem> {
        let unset = defaults.into_iter().flatten().filter(|(name, _)| !own.contains_key(*name));
        for (name, member) in unset.chain(own) {
            let default = defaults.and_then(|defaults| defaults.get(name));
            self.add(format!("{prefix}{name}"), member, default, depth)?;
        }
        Ok(())
    }

    fn add(
        &mut self,
        name: String,
        member: &'a Member,
        default: Option<&'a Member>,
        depth: usize,
    ) -> Result<(), Problem> {
        within(depth, MAX_NESTING, "levels of nesting")?;
        match member {
            Member::Plain(value) => {
                self.tally.add_property(&name, value)?;
                self.properties.insert(name, value.clone());
                Ok(())
            }
            Member::Class(class, own) => {
                self.tally.add(name.len())?;
                let declared = if let Some(Member::Class(class, _)) = default {
                    class.as_deref()
                } else {
                    None
                };
                let class = class.as_deref().or(declared);
                let defaults =
                    class.and_then(|class| defaults(self.classes, class, Owner::Property));
                self.unknown.extend(class.filter(|_| defaults.is_none()).map(String::from));
                self.add_members(&format!("{name}."), own, defaults, depth + 1)
            }
            Member::List(items) => {
                self.tally.add(name.len())?;
                items.iter().zip(0..).try_for_each(|(item, at)| {
                    self.add(format!("{name}.{at}"), item, None, depth + 1)
                })
            }
        }
    }
}
