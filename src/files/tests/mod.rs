mod editions;
mod limits;
mod making;
mod maps;
mod mutations;
mod reading;
mod reference;
mod released;
mod saves;
mod schema;
mod settlers;
mod warnings;

use std::path::{Path, PathBuf};

fn error_of(path: &Path) -> String {
    super::open(path, None).map(drop).unwrap_err().to_string()
}

/// A folder that is removed afterwards.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap())
            .and_then(|()| std::fs::write(&path, contents))
            .unwrap();
        path
    }
}
