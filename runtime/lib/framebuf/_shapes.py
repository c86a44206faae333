"""Lines, ellipses and polygons. Where a shape passes between two pixels, the choice is MicroPython's."""

from typing import Any

from _xc.containers.indexing import to_index

from framebuf._surface import Surface


def draw_outline(surface: Surface, x: int, y: int, width: int, height: int, colour: int) -> None:
    surface.fill(x, y, width, 1, colour)
    surface.fill(x, y + height - 1, width, 1, colour)
    surface.fill(x, y, 1, height, colour)
    surface.fill(x + width - 1, y, 1, height, colour)


def draw_line(surface: Surface, x: int, y: int, end_x: int, end_y: int, colour: int) -> None:
    """Each coordinate moves whenever it has earned a whole pixel, starting with half of one."""
    width, height = abs(end_x - x), abs(end_y - y)
    x_step, y_step = 1 if end_x > x else -1, 1 if end_y > y else -1
    steps = max(width, height)
    x_earned = y_earned = steps >> 1
    for _ in range(steps + 1):
        surface.plot(x, y, colour)
        x_earned += width
        y_earned += height
        if x_earned >= steps:
            x, x_earned = x + x_step, x_earned - steps
        if y_earned >= steps:
            y, y_earned = y + y_step, y_earned - steps


def draw_ellipse(surface: Surface, centre: Any, radii: Any, colour: int, filled: bool, quadrants: int) -> None:
    x_radius, y_radius = radii
    if x_radius == 0 and y_radius == 0:
        if quadrants & 15:
            surface.plot(centre[0], centre[1], colour)
        return
    # One arc starts on each axis, and ends where the slope is 1.
    for is_from_top in (False, True):
        radius, other = (y_radius, x_radius) if is_from_top else (x_radius, y_radius)
        out_weight, along_weight = other * other, radius * radius
        # The excess is the left side of the ellipse's equation, less the right.
        out, along, excess = radius, 0, 0
        while out * out_weight >= along * along_weight:
            draw_mirrored(surface, centre, (along, out) if is_from_top else (out, along), colour, filled, quadrants)
            excess += (2 * along + 1) * along_weight
            along += 1
            excess_inside = excess - (2 * out - 1) * out_weight
            if excess + excess_inside > 0:
                out, excess = out - 1, excess_inside


def draw_mirrored(surface: Surface, centre: Any, point: Any, colour: int, filled: bool, quadrants: int) -> None:
    """The quadrants' bits go anticlockwise from the top right."""
    x, y = point
    for quadrant in range(4):
        if quadrants >> quadrant & 1:
            is_left = quadrant == 1 or quadrant == 2
            row = centre[1] - y if quadrant < 2 else centre[1] + y
            if filled:
                surface.fill(centre[0] - x if is_left else centre[0], row, x + 1, 1, colour)
            else:
                surface.plot(centre[0] - x if is_left else centre[0] + x, row, colour)


def edge(coordinates: Any, index: int) -> Any:
    """From a corner to the one before it."""
    before = index - 1 if index else len(coordinates) // 2 - 1
    x1, y1 = to_index(coordinates[2 * index]), to_index(coordinates[2 * index + 1])
    return x1, y1, to_index(coordinates[2 * before]), to_index(coordinates[2 * before + 1])


def outline_polygon(surface: Surface, x: int, y: int, coordinates: Any, colour: int) -> None:
    for index in range(len(coordinates) // 2):
        x1, y1, x2, y2 = edge(coordinates, index)
        draw_line(surface, x + x1, y + y1, x + x2, y + y2, colour)


def fill_polygon(surface: Surface, x: int, y: int, coordinates: Any, colour: int) -> None:
    """By the even-odd rule. An edge crosses no row at its lower end, so that is drawn apart."""
    corners = len(coordinates) // 2
    top = bottom = to_index(coordinates[1])
    for index in range(corners):
        x1, y1, x2, y2 = edge(coordinates, index)
        top, bottom = min(top, y1), max(bottom, y1)
        if y1 == y2:
            surface.fill(x + min(x1, x2), y + y1, abs(x2 - x1) + 1, 1, colour)
        else:
            surface.plot(x + (x1 if y1 > y2 else x2), y + max(y1, y2), colour)
    for row in range(max(top, -y), min(bottom, surface.height - y)):
        crossings = []
        for index in range(corners):
            x1, y1, x2, y2 = edge(coordinates, index)
            if (y1 > row) != (y2 > row):
                # In 32nds of a pixel, and then rounded.
                fine = 32 * x1 + towards_zero(32 * (x2 - x1) * (row - y1), y2 - y1)
                insert_in_order(crossings, towards_zero(fine + 16, 32))
        for index in range(0, len(crossings), 2):
            surface.fill(x + crossings[index], y + row, crossings[index + 1] - crossings[index] + 1, 1, colour)


def towards_zero(dividend: int, divisor: int) -> int:
    quotient = abs(dividend) // abs(divisor)
    return quotient if (dividend < 0) == (divisor < 0) else -quotient


def insert_in_order(numbers: list[int], number: int) -> None:
    """A row has few crossings, and `sort` would cost more flash than all of this module."""
    place = len(numbers)
    while place > 0 and numbers[place - 1] > number:
        place -= 1
    numbers.insert(place, number)
