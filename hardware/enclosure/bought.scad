// The bought parts, as the room they need with their plugs and leads. For pictures and the check of fit.

module block(from, size, colour) {
    color(colour) translate(from) cube(size);
}

// These start from the corner between the microSD card and the power socket, under the board.
function pi_holes(model) =
    [for (x = [3.5, 61.5], y = model == "zero" ? [29.5, 52.5] : [3.5, 52.5]) [x, y]];

module pi(model) {
    edge = model == "zero" ? 26 : 0;
    block([0, edge, nudge], [model == "zero" ? 65 : 85, 56 - edge, 1.6], "#2e8b57");
    block([7, 50, 1], [51, 5, 3.2], "#222");
    block([-3, edge / 2 + 22, -1.6], [14, 12, 2], "#444");
    // Jumper leads on the header, and their bend.
    block([7.1, 50.1, 4], [50.8, 4.8, 20], "#d9a521");
    if (model == "zero") {
        for (x = [41.4, 54]) block([x - 5.5, edge - 34, -0.5], [11, 35, 7], "#333");
    } else {
        // The sockets, a cooler, the power plug, and USB plugs in any socket.
        block([66, 2, 1], [21.5, 52, 16.6], "silver");
        block([18, 14, 1], [40, 32, 11], "#8a9099");
        block([4.5, -32, -0.5], [13, 32.2, 7.5], "#333");
        block([87, 1, 1.2], [38, 54, 17], "#333");
        // Their cables, turning towards the way out.
        block([9, -44, 1], [4.5, 13, 4.5], "#333");
        block([124, 6, 5], [13, 44, 10], "#333");
    }
}

module button(thickness, colour = "#e8e4da") {
    color("#222") translate([0, 0, nudge]) cylinder(d = button_hole + 5.5, h = 2.5);
    color(colour) cylinder(d = button_hole, h = 6);
    color("#222") translate([0, 0, -button_depth]) cylinder(d = button_hole - 0.2, h = button_depth + 1);
    color("silver") translate([0, 0, -thickness - 2.5 - nudge]) cylinder(d = button_nut, h = 2.5);
}

module oled(board, thickness) {
    color("#07090c") slab([board.x - 0.6, board.y - 8], -thickness - 1.7, -thickness - nudge);
    color("#1b3f73") slab(board, -thickness - 2.8, -thickness - 1.6);
    // Seven pins, as on SPI, with jumper leads.
    color("#d9a521") translate([0, board.y / 2 - 1.6]) slab([18, 2.6], -thickness - 24, -thickness - 2);
}

function pico_holes() = [for (x = [-23.5, 23.5], y = [-5.7, 5.7]) [x, y]];

// Centred, with the USB plug towards +x.
module pico() {
    color("#2e8b57") slab([51, 21], nudge, 1);
    color("#222") slab([7, 7], 0.5, 2);
    block([21, -4, 0.5], [7, 8, 3.3], "silver");
    block([27.5, -5.5, -1.6], [20, 11, 8], "#333");
}

module pn532(board, thickness) {
    color("#9c2222") slab(board, -thickness - 4, -thickness - nudge);
}
