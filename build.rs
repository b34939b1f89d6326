//! Gives the Windows programs their icon, name and manifest.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=packaging/windows");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    winresource::WindowsResource::new()
        .set_icon("packaging/windows/icon.ico")
        .set_manifest_file("packaging/windows/manifest.xml")
        .set("ProductName", "Emitter Studio")
        .set("FileDescription", "Emitter Studio")
        .compile()
}
