//! The most that is read. Each is far above what an 8-bit game can hold.

pub const MAX_FILE_BYTES: usize = 32 << 20;
/// In all the layers of all the levels together.
pub const MAX_CELLS: usize = 1 << 22;
pub const MAX_LEVELS: usize = 1 << 16;
pub const MAX_ENTITIES: usize = 1 << 16;
/// Of levels, tiles and entities, each counting what it takes from its class, its tile and its template.
pub const MAX_PROPERTY_BYTES: usize = 64 << 20;
pub const MAX_TILESETS: usize = 1 << 12;
/// Groups within groups, and properties within properties.
pub const MAX_NESTING: usize = 32;
/// Elements and the text between them, in one file.
pub const MAX_XML_NODES: u32 = 1 << 20;
/// Opening braces, in one file.
pub const MAX_JSON_OBJECTS: usize = 1 << 19;
