//! Results kept from one build to the next. They only save time.

use std::hash::{Hash, Hasher};

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::Xxh3;

/// Where a front end keeps them. It must not give one version of tilecram what another stored.
pub trait Cache: Sync {
    /// None if it is missing or damaged.
    fn load(&self, step: Step, asset: &str) -> Option<Vec<u8>>;

    fn store(&self, step: Step, asset: &str, bytes: &[u8]);
}

/// The steps whose results are kept for each asset.
#[derive(Clone, Copy, Debug, Hash)]
pub enum Step {
    Analyse,
    Link,
}

impl Step {
    pub const ALL: [Self; 2] = [Self::Analyse, Self::Link];

    pub(super) fn load<T: DeserializeOwned>(self, cache: &dyn Cache, asset: &str) -> Option<T> {
        serde_json::from_slice(&cache.load(self, asset)?).ok()
    }

    pub(super) fn store(self, cache: &dyn Cache, asset: &str, value: &impl Serialize) {
        if let Ok(json) = serde_json::to_vec(value) {
            cache.store(self, asset, &json);
        }
    }
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    hasher.finish()
}
