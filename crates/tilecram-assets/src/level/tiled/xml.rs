//! Tiled's XML: TMX maps, TSX tilesets and TX templates.

use roxmltree::{Document, Node, ParsingOptions};
use serde::de::IgnoredAny;

use super::data::Data;
use super::document::{
    Chunk, Class, Layer, Map, Object, ObjectTypes, Point, Shapes, Template, Text, Tile, Tileset,
};
use super::element::{children, each, flag, line, number, required, text};
use super::members::{Member, Members};
use crate::level::limits::{MAX_ENTITIES, MAX_NESTING, MAX_XML_NODES};
use crate::level::tally::within;
use crate::level::{Problem, Value};

/// Room for the deepest groups, and in them the deepest properties, which take two elements for each level.
const MAX_DEPTH: usize = 3 * MAX_NESTING + 8;

/// What a whole file can hold.
pub trait Root: Sized {
    const TAG: &'static str;

    fn from_element(node: Node) -> Result<Self, Problem>;
}

pub fn parse<T: Root>(text: &str) -> Result<T, Problem> {
    // Old versions of Tiled write a DOCTYPE, but never an entity, which could expand to any length.
    if text.contains("<!ENTITY") {
        return Err(Problem::XmlEntities);
    }
    let options =
        ParsingOptions { allow_dtd: true, nodes_limit: MAX_XML_NODES, ..Default::default() };
    let document = Document::parse_with_options(text, options).map_err(|cause| match cause {
        roxmltree::Error::NodesLimitReached => Problem::TooMany {
            what: "XML nodes in one file; save the map with CSV layers",
            limit: MAX_XML_NODES as usize,
        },
        cause => Problem::Xml(cause),
    })?;
    if document.descendants().any(|node| node.ancestors().nth(MAX_DEPTH).is_some()) {
        return Err(Problem::TooMany { what: "levels of nesting", limit: MAX_NESTING });
    }
    let objects = document.descendants().filter(|node| node.has_tag_name("object"));
    within(objects.count(), MAX_ENTITIES, "entities")?;
    let root = document.root_element();
    if !root.has_tag_name(T::TAG) {
        let found = root.tag_name().name().into();
        return Err(Problem::WrongElement { expected: T::TAG, found });
    }
    T::from_element(root)
}

impl Root for Map {
    const TAG: &'static str = "map";

    fn from_element(node: Node) -> Result<Self, Problem> {
        Ok(Self {
            infinite: flag(node, "infinite").unwrap_or(false),
            tilewidth: required(node, "tilewidth")?,
            tileheight: required(node, "tileheight")?,
            tilesets: each(node, "tileset", Tileset::from_element)?,
            layers: layers(node)?,
            orientation: text(node, "orientation"),
            class: text(node, "class"),
            properties: properties(node),
        })
    }
}

impl Root for Tileset {
    const TAG: &'static str = "tileset";

    fn from_element(node: Node) -> Result<Self, Problem> {
        Ok(Self {
            firstgid: number(node, "firstgid")?.unwrap_or(0),
            source: text(node, "source"),
            name: text(node, "name").unwrap_or_default(),
            image: image(node),
            transparentcolor: children(node, "image").find_map(|image| text(image, "trans")),
            columns: number(node, "columns")?,
            tileoffset: each(node, "tileoffset", position)?.pop(),
            tilewidth: number(node, "tilewidth")?.unwrap_or(0),
            tileheight: number(node, "tileheight")?.unwrap_or(0),
            margin: number(node, "margin")?.unwrap_or(0),
            spacing: number(node, "spacing")?.unwrap_or(0),
            objectalignment: text(node, "objectalignment").unwrap_or_default(),
            tiles: each(node, "tile", tile)?,
            tileproperties: Vec::new(),
        })
    }
}

impl Root for Template {
    const TAG: &'static str = "template";

    fn from_element(node: Node) -> Result<Self, Problem> {
        Ok(Self {
            tileset: each(node, "tileset", Tileset::from_element)?.pop(),
            object: each(node, "object", object)?.pop().unwrap_or_default(),
        })
    }
}

impl Root for ObjectTypes {
    const TAG: &'static str = "objecttypes";

    fn from_element(node: Node) -> Result<Self, Problem> {
        let class = |node: Node| Class {
            name: text(node, "name").unwrap_or_default(),
            members: members(node),
            use_as: None,
        };
        Ok(Self(children(node, "objecttype").map(class).collect()))
    }
}

/// As JSON has it: the name of a file, or a `data:` URL.
fn image(owner: Node) -> Option<String> {
    let image = children(owner, "image").next()?;
    let embedded = || Some(format!("data:;base64,{}", children(image, "data").next()?.text()?));
    text(image, "source").or_else(embedded)
}

fn position(node: Node) -> Result<Point, Problem> {
    Ok(Point { x: number(node, "x")?.unwrap_or(0.0), y: number(node, "y")?.unwrap_or(0.0) })
}

fn points(node: Node) -> Result<Vec<Point>, Problem> {
    let point = |pair: &str| {
        let point = pair
            .split_once(',')
            .and_then(|(x, y)| Some(Point { x: x.parse().ok()?, y: y.parse().ok()? }));
        point.ok_or_else(|| Problem::NotAPoint {
            line: line(node),
            found: pair.chars().take(20).collect(),
        })
    };
    node.attribute("points").unwrap_or_default().split_whitespace().map(point).collect()
}

fn tile(node: Node) -> Result<Tile, Problem> {
    let image_side = |side| Ok(each(node, "image", |image| number(image, side))?.pop().flatten());
    let count = |list, item| {
        children(node, list).flat_map(|list| children(list, item)).map(|_| IgnoredAny).collect()
    };
    Ok(Tile {
        id: required(node, "id")?,
        kind: text(node, "type"),
        class: text(node, "class"),
        properties: properties(node),
        width: number(node, "width")?,
        height: number(node, "height")?,
        imagewidth: image_side("width")?,
        imageheight: image_side("height")?,
        animation: count("animation", "frame"),
        objectgroup: Some(Shapes { objects: count("objectgroup", "object") }),
    })
}

fn layers(parent: Node) -> Result<Vec<Layer>, Problem> {
    let is_layer = |node: &Node| {
        ["layer", "objectgroup", "imagelayer", "group"].contains(&node.tag_name().name())
    };
    parent.children().filter(is_layer).map(layer).collect()
}

fn layer(node: Node) -> Result<Layer, Problem> {
    let mut layer = Layer {
        name: text(node, "name").unwrap_or_default(),
        visible: flag(node, "visible"),
        offsetx: number(node, "offsetx")?.unwrap_or(0.0),
        offsety: number(node, "offsety")?.unwrap_or(0.0),
        width: number(node, "width")?.unwrap_or(0),
        height: number(node, "height")?.unwrap_or(0),
        x: number(node, "x")?,
        y: number(node, "y")?,
        opacity: number(node, "opacity")?,
        tintcolor: text(node, "tintcolor"),
        mode: text(node, "mode"),
        parallaxx: number(node, "parallaxx")?,
        parallaxy: number(node, "parallaxy")?,
        class: text(node, "class"),
        properties: properties(node),
        image: image(node),
        objects: each(node, "object", object)?,
        layers: layers(node)?,
        ..Layer::default()
    };
    if let Some(node) = children(node, "data").next() {
        layer.encoding = text(node, "encoding").unwrap_or_default();
        layer.compression = text(node, "compression").unwrap_or_default();
        let encoded = !layer.encoding.is_empty();
        layer.chunks = Some(each(node, "chunk", |node| chunk(node, encoded))?);
        layer.data = Some(data(node, encoded)?);
    }
    Ok(layer)
}

fn chunk(node: Node, encoded: bool) -> Result<Chunk, Problem> {
    Ok(Chunk {
        x: required(node, "x")?,
        y: required(node, "y")?,
        width: required(node, "width")?,
        height: required(node, "height")?,
        data: data(node, encoded)?,
    })
}

fn data(node: Node, encoded: bool) -> Result<Data, Problem> {
    if encoded {
        let pieces = node.children().filter(Node::is_text).filter_map(|piece| piece.text());
        return Ok(Data::Text(pieces.collect()));
    }
    each(node, "tile", |tile| Ok(number(tile, "gid")?.unwrap_or(0))).map(Data::Gids)
}

fn object(node: Node) -> Result<Object, Problem> {
    Ok(Object {
        id: number(node, "id")?,
        template: text(node, "template"),
        name: text(node, "name"),
        kind: text(node, "type"),
        class: text(node, "class"),
        gid: number(node, "gid")?,
        x: number(node, "x")?.unwrap_or(0.0),
        y: number(node, "y")?.unwrap_or(0.0),
        width: number(node, "width")?,
        height: number(node, "height")?,
        rotation: number(node, "rotation")?,
        visible: flag(node, "visible"),
        polygon: each(node, "polygon", points)?.pop(),
        polyline: each(node, "polyline", points)?.pop(),
        text: children(node, "text")
            .next()
            .map(|node| Text { text: node.text().unwrap_or_default().into() }),
        properties: properties(node),
    })
}

fn properties(owner: Node) -> Members {
    children(owner, "properties").flat_map(members).collect()
}

fn members(list: Node) -> Members {
    children(list, "property")
        .map(|node| (text(node, "name").unwrap_or_default(), member(node)))
        .collect()
}

fn member(node: Node) -> Member {
    match node.attribute("type") {
        Some("class") => Member::Class(text(node, "propertytype"), properties(node)),
        Some("list") => Member::List(children(node, "item").map(member).collect()),
        _ => {
            // An object type gives a default, and text of several lines is the element's content.
            let value = node.attribute("value").or(node.attribute("default")).or(node.text());
            Member::Plain(Value::from_text(value.unwrap_or_default()))
        }
    }
}
