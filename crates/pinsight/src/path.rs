//! Paths among a project's files: relative, with `/`, and `""` for the top.

/// `relative`, seen from `dir`, with `.` and `..` resolved as far as they can be.
pub(crate) fn join(dir: &str, relative: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in dir.split(['/', '\\']).chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The folder and the file name.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub(crate) fn escapes(path: &str) -> bool {
    path == ".." || path.starts_with("../")
}

/// Whether `init` put it there.
pub(crate) fn is_installed(path: &str) -> bool {
    path.split('/').any(|part| part == ".terraform")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joins_and_resolves() {
        assert_eq!(join("envs/dev", "../../modules//vpc/"), "modules/vpc");
        assert_eq!(join("", r".\modules\vpc"), "modules/vpc");
        assert_eq!(join("a", "../../../b"), "../../b");
        assert_eq!(join("a", ".."), "");
    }
}
