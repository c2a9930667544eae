// What the console and the pod share: a shell, open below, and a base screwed up into it. Millimetres.

wall = 2.4;
base = 3;
// Room between parts that meet. Raise it if your printer runs tight.
gap = 0.3;
corner = 6;
// The thread of a panel button, its nut across the corners, and its depth with wires on.
button_hole = 12;
button_nut = 17;
button_depth = 22;
labels = true;

$fn = 32;
nudge = 0.02;
boss = 9;

module outline(size, inset = 0) {
    offset(r = corner - inset) square(size - 2 * corner * [1, 1], center = true);
}

module slab(size, from, to) {
    translate([0, 0, from]) linear_extrude(to - from) square(size, center = true);
}

module at_corners(size) {
    for (x = [-1, 1], y = [-1, 1]) translate([x * size.x / 2, y * size.y / 2]) children();
}

module at_screws(size) {
    at_corners(size - (2 * wall + boss - 1) * [1, 1]) children();
}

// The plan of the hollow. It leaves a full-height post in each corner, so nothing overhangs.
module hollow_plan(size) {
    difference() {
        outline(size, wall);
        at_screws(size) offset(r = 2) square(boss - 4, center = true);
    }
}

// The recess for the base, and pilot holes for its M3 screws.
module base_seat(size) {
    translate([0, 0, -1]) linear_extrude(base + 1) outline(size, wall);
    linear_extrude(base + 10) at_screws(size) circle(d = 2.6, $fn = 12);
}

// The children are the plan of any openings.
module base_plate(size) {
    difference() {
        linear_extrude(base - nudge) difference() {
            outline(size, wall + gap);
            at_screws(size) circle(d = 3.4, $fn = 12);
            children();
        }
        at_screws(size) translate([0, 0, -nudge]) cylinder(d1 = 6.2, d2 = 3, h = 1.7, $fn = 12);
    }
}

// The children place each post.
module standoffs(height, outer, pilot) {
    translate([0, 0, base - 1]) linear_extrude(height + 1) difference() {
        offset(r = outer / 2 - 0.5, $fn = 16) children();
        offset(r = pilot / 2 - 0.5, $fn = 12) children();
    }
}

// On a panel, z = 0 is the outer face. A button is [x, y, label].
module button_holes(buttons, thickness) {
    translate([0, 0, -thickness - 0.1]) linear_extrude(thickness + 1)
        for (b = buttons) translate([b.x, b.y]) circle(d = button_hole + 2 * gap);
}

// The children are plans to cut into a panel; a `depth` under 0.6 is paint in the cut.
module engraved(depth) {
    if (labels) translate([0, 0, -0.6]) linear_extrude(depth) children();
}

module label(words, size = 4.2) {
    text(words, size, "Liberation Sans:style=Bold", halign = "center", valign = "center", $fn = 8);
}

// A fence behind a panel, which locates a board by its edges: makers disagree about the holes.
module fence(board, thickness, height) {
    translate([0, 0, -thickness - height]) linear_extrude(height + 0.5) difference() {
        offset(delta = gap + 1.2) square(board, center = true);
        offset(delta = gap) square(board, center = true);
        // Open in the middle of two sides, for the header and the ribbon.
        square([board.x - 10, board.y + 9], center = true);
    }
}

// Whatever any two of the children share. Nothing, if they fit.
module overlaps() {
    for (a = [0 : $children - 2], b = [a + 1 : $children - 1]) intersection() {
        children(a);
        children(b);
    }
}
