// The scenes of the pictures in the guide.
use <console.scad>
use <pod.scad>

scene = "table"; // [table, inside]

// What a display shows, floating just inside its window.
module lit(words, size) {
    color("#c9f1ff") translate([0, 0, -2.3]) linear_extrude(0.2)
        text(words, size, "Liberation Sans:style=Bold", halign = "center", valign = "center");
}

// Opened, a shell lies upside down behind its base.
module placed(height, behind) {
    if (scene == "inside") translate([0, behind, height]) rotate([180, 0, 0]) children();
    else children();
}

module console() {
    color("#5b6570") render() console_base();
    console_pi();
    placed(64, 128) {
        color("#5f8fc4") render() console_shell();
        color("white") console_lettering(0.55);
        console_buttons();
        console_displays();
        on_slope(1) translate([0, 2]) lit("10", 10);
    }
}

module pod() {
    color("#5b6570") render() pod_base();
    pod_pico();
    placed(18, 118) {
        color("#5f8fc4") render() pod_shell();
        color("white") pod_lettering(0.55);
        pod_fittings();
    }
}

if (scene == "table") {
    console();
    for (turn = [0, 180]) rotate(turn) translate([142, -14, 0]) pod();
} else {
    console();
    translate([145, 0, 0]) pod();
}
