"""Moodle's worksheet, with the statuses and due dates that a course must act on."""

from tests.lms_samples import MOODLE_HEADERS, table


def worksheet(path, rows):
    """`rows` is {id: (time, status, own due date)}."""

    def shown(time):
        return f"{time:%A, %d %B %Y, %I:%M %p}" if time else "-"

    lines = [[*MOODLE_HEADERS["en"], "Due date"]]
    for id, (time, status, due) in rows.items():
        who = f"Participant {id}", f"Sample {id}", ""
        lines.append([*who, status, "", "100.00", "Yes", shown(time), "-", "", shown(due)])
    path.write_bytes(table(lines))
    return path
