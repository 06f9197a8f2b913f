//! `cargo xtask dist --all`: the firmware package, the Arduino library and every bundle, each as a
//! folder and as one compressed file, and their checksums.

mod arduino;
mod compress;
mod cores;
mod package;

use std::process::ExitCode;

use anyhow::Result;
use sha2::{Digest, Sha256};
use xtask::board::BOARDS;
use xtask::dist::{self, DESKTOPS, bundle};
use xtask::target::Target;
use xtask::tool;

use self::cores::Core;

fn main() -> ExitCode {
    tool::finish(release(std::env::args().any(|flag| flag == "--size")))
}

fn release(size: bool) -> Result<()> {
    let desktops = DESKTOPS.map(|triple| Target::new(Some(triple), None, size));
    let boards = BOARDS.iter().map(|board| board.target(size));
    let mut targets = boards.chain(desktops).collect::<Result<Vec<_>>>()?;
    targets.sort_by_key(Target::name);
    targets.dedup_by_key(|target| target.name());
    targets.iter().try_for_each(Target::require)?;

    let (folder, version) = (dist::folder(), bundle::version()?);
    let bundle = |target: &Target| {
        let files = bundle::build(target)?;
        files.write(&folder.join(target.name()))?;
        let name = format!("bregman-{version}-{}", target.name());
        Ok((format!("{name}.tar.gz"), compress::tarball(&files, &name)?))
    };
    let mut downloads = tool::in_parallel(&targets, bundle)?;

    // ESP-IDF and Arduino name a library after its folder, so both unpack to `bregman`.
    let (cores, goal) = (Core::all(size)?, if size { "-size" } else { "" });
    let package = package::build(&cores)?;
    package.write(&folder.join(format!("package{goal}/bregman")))?;
    let tarball = compress::tarball(&package, "bregman")?;
    downloads.push((format!("bregman-{version}{goal}.tar.gz"), tarball));
    let library = arduino::build(&cores)?;
    library.write(&folder.join(format!("arduino{goal}/bregman")))?;
    let zip = compress::zip(&library, "bregman")?;
    downloads.push((format!("bregman-{version}-arduino{goal}.zip"), zip));

    let mut checksums = String::new();
    for (name, bytes) in downloads {
        let digest = Sha256::digest(&bytes);
        checksums.extend(digest.iter().map(|byte| format!("{byte:02x}")));
        checksums += &format!("  {name}\n");
        fs_err::write(folder.join(name), bytes)?;
    }
    Ok(fs_err::write(
        folder.join(format!("SHA256SUMS{goal}")),
        checksums,
    )?)
}
