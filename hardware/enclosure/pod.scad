// A reader pod: the PN532 under a thin top, and the Pico behind it, clear of the antenna.
include <common.scad>
include <bought.scad>

part = "assembled"; // [assembled, shell, base, overlaps]
pod_buttons = 0; // [0, 2, 6]
pn532_board = [42.7, 40.4];
// The card is read through this.
top = 1.6;

/* [Hidden] */
rows = ceil(pod_buttons / 3);
row = 28;
size = [76, 96 + rows * row + (rows ? 10 : 0)];
height = rows ? base + button_depth + 2 : 18;
standoff = 3;
pico_at = [size.x / 2 - wall - 27.5, size.y / 2 - 24];
antenna_at = [0, size.y / 2 - 62];

front = 22 - size.y / 2;
buttons = pod_buttons == 2 ? [[-16, front, "−"], [16, front, "+"]] : pod_buttons == 6 ? [
    [-23, front, "−"], [0, front, "ALT"], [23, front, "+"],
    [-23, front + row, "UNDO"], [0, front + row, "NEXT"], [23, front + row, "END"]
] : [];

assert(len(buttons) == pod_buttons, "A pod has 0, 2 or 6 buttons");

module pod_lettering(depth) {
    translate([0, 0, height]) engraved(depth) {
        translate(antenna_at) for (r = [5, 12, 19]) difference() {
            circle(r + 1);
            circle(r);
        }
        for (b = buttons) translate([b.x, b.y - 13.5]) label(b.z, len(b.z) > 1 ? 4 : 7);
    }
}

module pod_shell() {
    difference() {
        linear_extrude(height) outline(size);
        difference() {
            translate([0, 0, 1]) linear_extrude(height - top - 1) hollow_plan(size);
            translate([each antenna_at, height]) fence(pn532_board, top, 3);
        }
        union() {
            base_seat(size);
            translate([size.x / 2, pico_at.y]) slab([2 * wall + 1, 13], -1, base + standoff + 7.5);
            if (rows) translate([0, 0, height]) button_holes(buttons, top);
            pod_lettering(1);
        }
    }
}

module pod_base() {
    base_plate(size);
    standoffs(standoff, 4.2, 1.7) for (hole = pico_holes()) translate(pico_at + hole) circle(d = 1, $fn = 12);
}

module pod_pico() {
    translate([each pico_at, base + standoff]) pico();
}

module pod_fittings() {
    translate([each antenna_at, height]) pn532(pn532_board, top);
    for (b = buttons) translate([b.x, b.y, height]) button(top);
}

// Upside down, as it prints.
if (part == "shell") translate([0, 0, height]) rotate([180, 0, 0]) pod_shell();
if (part == "base") pod_base();
if (part == "assembled") {
    pod_shell();
    pod_base();
    pod_pico();
    pod_fittings();
}
if (part == "overlaps") overlaps() {
    pod_shell();
    pod_base();
    pod_pico();
    pod_fittings();
}
