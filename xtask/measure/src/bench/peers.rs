//! Downloads and builds the peers. None of their code is in this repository.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use xtask::board::{Board, HOST, M55};
use xtask::tool;

const CMSIS_DSP: &str = "1.10.3";
const SIMSIMD: &str = "6.5.16";
const SCIPY: &str = "1.17.1";

const CMSIS_SOURCES: [&str; 7] = [
    "StatisticsFunctions/arm_kullback_leibler_f32.c",
    "StatisticsFunctions/arm_entropy_f32.c",
    "StatisticsFunctions/arm_logsumexp_f32.c",
    "BasicMathFunctions/arm_dot_prod_f32.c",
    "BasicMathFunctions/arm_dot_prod_q15.c",
    "BasicMathFunctions/arm_dot_prod_q31.c",
    "DistanceFunctions/arm_jensenshannon_distance_f32.c",
];

/// What those call when they are built for Helium.
const CMSIS_HELIUM_SOURCES: [&str; 2] = [
    "CommonTables/arm_common_tables.c",
    "StatisticsFunctions/arm_max_no_idx_f32.c",
];

/// The peers' objects for a board. `BREGMAN_LANES=avx2` holds them to AVX2, as it does us.
pub fn objects(board: &Board, folder: &Path) -> Result<Vec<PathBuf>> {
    let avx2 = std::env::var("BREGMAN_LANES").is_ok_and(|lanes| lanes == "avx2");
    let hosted = board.name == HOST.name;
    let mut objects = Vec::new();
    let mut compile = |source: PathBuf, flags: &[&str]| -> Result<()> {
        let object = folder.join(source.file_name().context("a source has a name")?);
        let object = object.with_extension(if avx2 { "avx2.o" } else { "o" });
        // A downloaded source never changes.
        if source.starts_with(tool::root().join("benches")) || !object.exists() {
            let mut cc = board.compiler()?;
            cc.args(flags).arg(format!("-DHOSTED={}", u8::from(hosted)));
            tool::run(cc.arg("-c").arg(source).arg("-o").arg(&object))?;
        }
        objects.push(object);
        Ok(())
    };

    let fast: &[_] = match (hosted, avx2) {
        (true, false) => &[
            "-O3",
            "-ffast-math",
            "-march=native",
            "-mprefer-vector-width=512",
        ],
        (true, true) => &["-O3", "-ffast-math", "-march=haswell"],
        _ => &["-O3", "-ffast-math"],
    };
    let strict = ["-Wall", "-Wextra", "-Werror"];
    let ours = tool::root().join("benches/peers");
    compile(ours.join("libraries.c"), &[fast, &strict].concat())?;
    compile(ours.join("textbook.c"), &[&["-O2"], &strict[..]].concat())?;

    let cmsis = cmsis_dsp()?;
    let include = |folder| format!("-I{}", cmsis.join(folder).display());
    let (public, private) = (include("Include"), include("PrivateInclude"));
    let flags = [
        fast,
        &[
            "-D__GNUC_PYTHON__",
            "-flax-vector-conversions",
            "-fdata-sections",
            &public,
            &private,
        ],
    ]
    .concat();
    let helium = CMSIS_HELIUM_SOURCES
        .into_iter()
        .filter(|_| board.name == M55.name);
    for source in CMSIS_SOURCES.into_iter().chain(helium) {
        compile(cmsis.join("Source").join(source), &flags)?;
    }

    if hosted {
        // As its own build script does, less the targets that have no kernel for these scores.
        let simsimd = simsimd()?;
        let include = format!("-I{}", simsimd.join("include").display());
        let avx512 = format!(
            "-DSIMSIMD_TARGET_SKYLAKE={}",
            u8::from(!avx2 && cfg!(target_arch = "x86_64"))
        );
        let unused = ["ICE", "GENOA", "SAPPHIRE", "TURIN", "SIERRA"]
            .map(|name| format!("-DSIMSIMD_TARGET_{name}=0"));
        let mut flags = vec![
            "-O3",
            "-std=c99",
            "-w",
            "-DSIMSIMD_DYNAMIC_DISPATCH=1",
            &include,
            &avx512,
        ];
        flags.extend(unused.iter().map(String::as_str));
        compile(simsimd.join("c/lib.c"), &flags)?;
    }
    Ok(objects)
}

fn pip() -> Result<Command> {
    let mut python = tool::command("python3")?;
    python.args(["-m", "pip", "--quiet", "--disable-pip-version-check"]);
    Ok(python)
}

/// CMSIS-DSP's sources, from Arm's package on PyPI.
fn cmsis_dsp() -> Result<PathBuf> {
    let folder = tool::scratch("peers")?;
    let name = format!("cmsisdsp-{CMSIS_DSP}");
    if !folder.join(&name).exists() {
        let package = format!("cmsisdsp=={CMSIS_DSP}");
        let download = [
            "download",
            "--no-deps",
            "--no-binary",
            "cmsisdsp",
            &package,
            "--dest",
        ];
        tool::run(pip()?.args(download).arg(&folder))?;
        let tarball = fs_err::File::open(folder.join(format!("{name}.tar.gz")))?;
        tar::Archive::new(flate2::read::GzDecoder::new(tarball)).unpack(&folder)?;
    }
    Ok(folder.join(name))
}

/// SimSIMD's sources, from its crate.
fn simsimd() -> Result<PathBuf> {
    let folder = tool::scratch("peers/simsimd")?;
    let sources = folder.join("vendor/simsimd");
    if !sources.exists() {
        let manifest = format!(
            "package.name = 'peer'\nlib.path = 'lib.rs'\ndependencies.simsimd = '={SIMSIMD}'\n[workspace]"
        );
        fs_err::write(folder.join("Cargo.toml"), manifest)?;
        tool::output(
            tool::cargo()
                .current_dir(&folder)
                .args(["vendor", "--quiet"]),
        )?;
    }
    Ok(sources)
}

/// The command that runs SciPy's side, given the jobs.
pub fn scipy() -> Result<Command> {
    let folder = tool::scratch("peers/python")?;
    if !folder.join("scipy").exists() {
        let package = format!("scipy=={SCIPY}");
        tool::run(
            pip()?
                .args(["install", &package, "--root-user-action=ignore", "--target"])
                .arg(&folder),
        )?;
    }
    let mut python = tool::command("python3")?;
    python.env("PYTHONPATH", folder);
    python.arg(tool::root().join("benches/peers/scipy_side.py"));
    Ok(python)
}
