//! The checks of `tests/browser/`, and the boids page. Any message on the console fails them.

use spirv_inlay_device_tests::browser::Browser;

fn silently(script: &str) -> String {
    let mut browser = Browser::open().unwrap();
    let answer = browser.evaluate(&format!("(async () => {{ {script} }})()"));
    let answer = answer.unwrap_or_else(|error| panic!("{error}\n{}", browser.console().join("\n")));
    // Warnings come a little after their cause.
    browser
        .evaluate("new Promise(done => setTimeout(done, 500))")
        .unwrap();
    assert_eq!(browser.console(), [""; 0]);
    answer
}

fn check(call: &str) {
    silently(&format!(
        "const checks = await import('/checks.js'); await checks.default(); await checks.{call};"
    ));
}

#[test]
#[ignore = "needs Chromium, so scripts/test-browser runs it"]
fn webgpu_computes() {
    check("computes()");
}

#[test]
#[ignore = "needs Chromium, so scripts/test-browser runs it"]
fn webgpu_draws() {
    check("draws(false)");
}

#[test]
#[ignore = "needs Chromium, so scripts/test-browser runs it"]
fn webgl_draws() {
    check("draws(true)");
}

#[test]
#[ignore = "needs Chromium, so scripts/test-browser runs it"]
fn webgpu_gives_its_verdict() {
    check("refuses(false)");
}

#[test]
#[ignore = "needs Chromium, so scripts/test-browser runs it"]
fn webgl_gives_errors_and_no_panic() {
    check("refuses(true)");
}

#[test]
#[ignore = "needs Chromium, so scripts/test-browser runs it"]
fn a_message_on_the_console_is_seen() {
    let mut browser = Browser::open().unwrap();
    browser
        .evaluate("console.warn('careful'); new Promise(done => setTimeout(done, 500))")
        .unwrap();
    assert!(browser.console()[0].contains("careful"));
}

#[test]
#[ignore = "needs Chromium, so scripts/test-browser runs it"]
fn the_boids_move_on_their_canvas() {
    let counts = silently(
        "await (await import('/page.js')).default();
        const look = async () => {
            for (let frame = 0; frame < 20; frame++) await new Promise(requestAnimationFrame);
            const copy = new OffscreenCanvas(512, 512).getContext('2d');
            copy.drawImage(document.querySelector('canvas'), 0, 0);
            return copy.getImageData(0, 0, 512, 512).data.filter((_, at) => at % 4 == 2);
        };
        await new Promise(done => setTimeout(done, 2000));
        const [first, second] = [await look(), await look()];
        return [first.filter(it => it).length, first.filter((it, at) => it != second[at]).length];",
    );
    let counts = Vec::from_iter(counts.split(',').map(|it| it.parse::<u32>().unwrap()));
    assert!(
        (3000..12_000).contains(&counts[0]) && counts[1] > counts[0],
        "{counts:?}"
    );
}
