// The console: a display and buttons on a slope for each seat, shared buttons on top, the Pi inside.
include <common.scad>
include <bought.scad>

part = "assembled"; // [assembled, shell, base, overlaps]
// Full is a Pi 3, 4 or 5. Only the base differs.
pi_model = "full"; // [full, zero]
energy_buttons = false;
stage_display = false;

/* [Size] */
size = [156, 118];
// The height of the upright walls, and of the slopes above them.
skirt = 32;
rise = 32;

/* [Display: measure yours] */
oled_board = [27.5, 27.8];
oled_window = [24.5, 14];
// How far the middle of the picture is from the middle of the board, towards the pins.
oled_shift = 2;

/* [Hidden] */
height = skirt + rise;
standoff = 4;
// A hair inside the gable's sides, so that no two faces coincide.
plan = size - [0, nudge];
pi_corner = [-size.x / 2 + 13, size.y / 2 - 66];

seat_buttons = concat(
    [[-32, 2, "−"], [32, 2, "+"]],
    energy_buttons ? [[-57, 2, "E −"], [57, 2, "E +"]] : []
);
top_buttons = [[-57, 0, "ALT"], [-32, 0, "UNDO"], [32, 0, "NEXT"], [57, 0, "END"]];

assert(rise * sqrt(2) >= oled_board.y + 2 * oled_shift + 8, "The display needs a longer slope: raise `rise`");
assert(size.y - 2 * rise >= 44, "The top is too narrow for its labels: raise size.y");
assert(size.x >= 156 && size.y >= 118, "The Pi and its plugs need a size of [156, 118]");

// P1 sits towards -y. The slopes are at 45 degrees, so that the shell prints without support.
module on_slope(seat) {
    rotate(180 * (seat - 1)) translate([0, (rise - size.y) / 2, skirt + rise / 2]) rotate([45, 0, 0]) children();
}

module on_top() {
    translate([0, 0, height]) children();
}

module at_displays() {
    for (seat = [1, 2]) on_slope(seat) translate([0, 2]) children();
    if (stage_display) on_top() children();
}

module gable(inset) {
    rotate([90, 0, 90]) linear_extrude(size.x + 2, center = true) offset(delta = -inset) polygon([
        for (side = [-1, 1], n = side < 0 ? [0, 1, 2] : [2, 1, 0])
            [[side * size.y / 2, -9], [side * size.y / 2, skirt], [side * (size.y / 2 - rise), height]][n]
    ]);
}

// The children are plans, in y and z, to cut through the end wall on this side.
module through_end(side) {
    translate([side * (size.x - wall) / 2, 0]) rotate([90, 0, 90]) linear_extrude(wall + 1, center = true) children();
}

// No bevel on the lower edge, where it would overhang as the shell prints.
module window() {
    hull() {
        slab(oled_window, -wall - 0.1, -wall + 0.6);
        translate([0, 0.75]) slab(oled_window + [3, 1.5], 0, 0.1);
    }
}

module console_lettering(depth) {
    for (seat = [1, 2]) on_slope(seat) engraved(depth) {
        for (b = seat_buttons) translate([b.x, -13.5]) label(b.z, len(b.z) > 1 ? 5 : 8);
        translate([0, -14]) label(str("P", seat), 5);
    }
    // Each name twice, to be read from either seat.
    on_top() engraved(depth) for (b = top_buttons, turn = [0, 180])
        translate([b.x, 0]) rotate(turn) translate([0, -15]) label(b.z);
}

module console_shell() {
    difference() {
        intersection() {
            linear_extrude(height + 1) outline(plan);
            gable(0);
        }
        difference() {
            intersection() {
                translate([0, 0, 1]) linear_extrude(height) hollow_plan(plan);
                gable(wall);
            }
            at_displays() translate([0, -oled_shift]) fence(oled_board, wall, 3);
        }
        union() {
            base_seat(plan);
            at_displays() window();
            for (seat = [1, 2]) on_slope(seat) button_holes(seat_buttons, wall);
            on_top() button_holes(top_buttons, wall);
            console_lettering(1);
            for (side = [-1, 1]) through_end(side) {
                for (y = [-21 : 7 : 21]) translate([y - 1.25, 26]) square([2.5, 22]);
                // Open below, so that cables are laid in with their plugs on.
                if (side > 0) translate([-size.y / 2 + 16, -1]) square([20, base + 8]);
            }
        }
    }
}

module console_base() {
    base_plate(size) {
        for (x = [14 : 7 : 49]) translate(pi_corner + [x, 12]) square([2.5, 32]);
        // For a cable tie, to take any pull.
        for (y = [17, 33]) translate([size.x / 2 - 16, y - size.y / 2]) square([5, 2]);
    }
    standoffs(standoff, 6, 2.2) for (hole = pi_holes(pi_model)) translate(pi_corner + hole) circle(d = 1, $fn = 12);
}

module console_pi() {
    translate([each pi_corner, base + standoff]) pi(pi_model);
}

module console_buttons() {
    for (seat = [1, 2], b = seat_buttons) on_slope(seat) translate([b.x, b.y])
        button(wall, len(b.z) > 1 ? "#e9b93a" : b.z == "+" ? "#3fa564" : "#d5483d");
    for (b = top_buttons) on_top() translate([b.x, b.y]) button(wall);
}

module console_displays() {
    at_displays() translate([0, -oled_shift]) oled(oled_board, wall);
}

// Upside down, as it prints.
if (part == "shell") translate([0, 0, height]) rotate([180, 0, 0]) console_shell();
if (part == "base") console_base();
if (part == "assembled") {
    console_shell();
    console_base();
    console_pi();
    console_buttons();
    console_displays();
}
if (part == "overlaps") overlaps() {
    console_shell();
    console_base();
    console_pi();
    console_buttons();
    console_displays();
}
