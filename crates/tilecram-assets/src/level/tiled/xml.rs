//! Tiled's XML: TMX maps, TSX tilesets and TX templates.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use super::data::Data;
use super::document::{Chunk, Layer, Map, Object, Template, Tile, Tileset};
use crate::level::limits::{MAX_ENTITIES, MAX_NESTING, MAX_XML_NODES};
use crate::level::reader::within;
use crate::level::{Problem, Properties, Value};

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
    for node in document.descendants() {
        within(node.ancestors().count(), MAX_NESTING, "levels of nesting")?;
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
            image: children(node, "image").find_map(|image| text(image, "source")),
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

fn tile(node: Node) -> Result<Tile, Problem> {
    Ok(Tile {
        id: required(node, "id")?,
        kind: text(node, "type"),
        class: text(node, "class"),
        properties: properties(node, ""),
    })
}

fn layers(parent: Node) -> Result<Vec<Layer>, Problem> {
    let is_layer =
        |node: &Node| ["layer", "objectgroup", "group"].contains(&node.tag_name().name());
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
        properties: properties(node, ""),
    })
}

fn properties(owner: Node, prefix: &str) -> Properties {
    let mut found = Properties::new();
    for node in children(owner, "properties").flat_map(|list| children(list, "property")) {
        let name = format!("{prefix}{}", node.attribute("name").unwrap_or_default());
        if node.attribute("type") == Some("class") {
            found.extend(properties(node, &format!("{name}.")));
        } else {
            // Text of several lines is the element's content.
            let value = node.attribute("value").or(node.text()).unwrap_or_default();
            found.insert(name, Value::from_text(value));
        }
    }
    found
}

fn children<'a, 'input>(
    node: Node<'a, 'input>,
    tag: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn each<T>(
    node: Node,
    tag: &'static str,
    read: impl Fn(Node) -> Result<T, Problem>,
) -> Result<Vec<T>, Problem> {
    children(node, tag).map(read).collect()
}

fn text(node: Node, attribute: &str) -> Option<String> {
    node.attribute(attribute).map(String::from)
}

fn flag(node: Node, attribute: &str) -> Option<bool> {
    node.attribute(attribute).map(|value| !matches!(value.trim(), "0" | "false"))
}

fn number<T: FromStr>(node: Node, attribute: &'static str) -> Result<Option<T>, Problem> {
    node.has_attribute(attribute).then(|| required(node, attribute)).transpose()
}

fn required<T: FromStr>(node: Node, attribute: &'static str) -> Result<T, Problem> {
    let found = node.attribute(attribute).unwrap_or_default();
    found.trim().parse().map_err(|_| Problem::Attribute {
        line: node.document().text_pos_at(node.range().start).row,
        element: node.tag_name().name().into(),
        attribute,
        found: found.into(),
    })
}
