//! The children and attributes of an XML element.

use std::str::FromStr;

use roxmltree::Node;

use crate::level::Problem;

pub fn children<'a, 'input>(
    node: Node<'a, 'input>,
    tag: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

pub fn each<T>(
    node: Node,
    tag: &'static str,
    read: impl Fn(Node) -> Result<T, Problem>,
) -> Result<Vec<T>, Problem> {
    children(node, tag).map(read).collect()
}

pub fn text(node: Node, attribute: &str) -> Option<String> {
    node.attribute(attribute).map(String::from)
}

pub fn flag(node: Node, attribute: &str) -> Option<bool> {
    node.attribute(attribute).map(|value| !matches!(value.trim(), "0" | "false"))
}

pub fn number<T: FromStr>(node: Node, attribute: &'static str) -> Result<Option<T>, Problem> {
    node.has_attribute(attribute).then(|| required(node, attribute)).transpose()
}

pub fn line(node: Node) -> u32 {
    node.document().text_pos_at(node.range().start).row
}

pub fn required<T: FromStr>(node: Node, attribute: &'static str) -> Result<T, Problem> {
    let found = node.attribute(attribute).unwrap_or_default();
    found.trim().parse().map_err(|_| Problem::Attribute {
        line: line(node),
        element: node.tag_name().name().into(),
        attribute,
        found: found.into(),
    })
}
