use std::io;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "{program} is not installed, and xc needs it to run this target; install it with \
         `sudo apt install {package}` on Debian or Ubuntu, or `brew install qemu` on macOS"
    )]
    MissingEmulator { program: &'static str, package: &'static str },
    #[error(
        "no emulator has a model of {0}; to run on the board itself, attach its debug probe and add `--probe auto`, \
         or for a Pico add `--port auto`"
    )]
    NoEmulator(String),
    #[error("QEMU has no model of {0}, and this needs QEMU or the board itself")]
    NotOnQemu(String),
    #[error("{0}")]
    Bench(String),
    #[error("the emulator has stopped answering")]
    Frozen,
    #[error("QEMU failed: {0}")]
    Emulator(String),
    #[error("{0}")]
    Probe(String),
    #[error("{0}")]
    Cable(String),
    #[error("the board's serial port has gone: the board was reset or unplugged")]
    Unplugged,
    #[error("the board was reset, or gave up waiting for xc to take its output")]
    GaveUp,
    #[error("there is no memory at address {0:#010x}")]
    NoMemory(u32),
    #[error("the image is not one of xc's: {0}")]
    BadImage(String),
    #[error("the device did not get through start-up; check the target's `flash`, `ram` and `setup`")]
    NoStart,
    #[error("the program has overwritten its channel to the host")]
    ChannelBroken,
    #[error("the program waits for input from a host script, and there is none")]
    NoInput,
    #[error("cannot write in {}, the folder for temporary files", std::env::temp_dir().display())]
    Scratch(#[source] io::Error),
    #[error("cannot write the program's output")]
    Output(#[source] io::Error),
}
