//! The checkout's folders, and the programs that the tasks run.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, iter, thread};

use anyhow::{Context, Result, bail, ensure};

/// The root of the checkout.
pub fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().expect("xtask is inside the checkout")
}

/// A folder for intermediate files, which lasts between runs.
pub fn scratch(name: &str) -> Result<PathBuf> {
    let target = env::var_os("CARGO_TARGET_DIR").map_or(root().join("target"), PathBuf::from);
    let folder = std::path::absolute(target.join("xtask").join(name))?;
    fs_err::create_dir_all(&folder)?;
    Ok(folder)
}

/// The checkout's files that match a pattern such as `tests/*.c`, in name order.
pub fn files(pattern: &str) -> Result<Vec<PathBuf>> {
    let root = glob::Pattern::escape(&root().to_string_lossy());
    Ok(glob::glob(&format!("{root}/{pattern}"))?.collect::<Result<_, _>>()?)
}

/// A command for `program`, or an error that says how to install it.
pub fn command(program: &str) -> Result<Command> {
    if which::which(program).is_ok() {
        return Ok(Command::new(program));
    }
    let package = match program {
        "cc" => "gcc",
        "qemu-system-aarch64" => "qemu-system-arm",
        "qemu-system-riscv32" => "qemu-system-misc",
        _ if program.starts_with("arm-none-eabi-") => "gcc-arm-none-eabi libnewlib-arm-none-eabi",
        _ if program.starts_with("aarch64-linux-gnu-") => "gcc-aarch64-linux-gnu",
        _ if program.starts_with("riscv64-unknown-elf-") => "gcc-riscv64-unknown-elf",
        _ => program,
    };
    bail!("{}", missing(program, package))
}

/// Says that `what` is missing and comes with the Debian `package`.
pub fn missing(what: &str, package: &str) -> String {
    format!("{what} is not installed. On Debian or Ubuntu: sudo apt install {package}")
}

/// Cargo, in the checkout.
pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root());
    cargo
}

/// The compiler that [`cargo`] runs.
pub fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
}

/// Runs a command to success.
pub fn run(command: &mut Command) -> Result<()> {
    output(command.stdout(Stdio::inherit())).map(drop)
}

/// Runs a command to success, and returns what it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command
        .stdin(Stdio::null())
        .stderr(Stdio::inherit())
        .output();
    let output = output.with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// Does a job for each item, on every processor, and gives the results in the items' order.
pub fn in_parallel<T: Sync, U: Send + Sync>(
    items: &[T],
    job: impl Fn(&T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let results = Vec::from_iter(items.iter().map(|_| OnceLock::new()));
    let next = AtomicUsize::new(0);
    let work = || {
        let indices = iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for index in indices.take_while(|&index| index < items.len()) {
            results[index].get_or_init(|| job(&items[index]));
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
    results
        .into_iter()
        .filter_map(OnceLock::into_inner)
        .collect()
}

/// A task's exit status. An error is printed with its causes, on one line.
pub fn finish(outcome: Result<()>) -> ExitCode {
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}
