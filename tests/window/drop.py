"""Dropping a file on a window as a file manager does, by the XDND protocol. No X tool can."""

import ctypes
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_long, c_void_p

CLIENT_MESSAGE, SELECTION_REQUEST, SELECTION_NOTIFY = 33, 30, 31


class Event(Structure):
    """An XEvent. In the kinds used here, each field after the common ones takes a long."""

    _fields_ = [("kind", c_int), ("serial", c_long), ("sent", c_int), ("display", c_void_p), ("fields", c_long * 20)]


def xlib():
    library = ctypes.CDLL("libX11.so.6")
    for name, result, arguments in [
        ("XOpenDisplay", c_void_p, [c_char_p]),
        ("XDefaultRootWindow", c_long, [c_void_p]),
        ("XCreateSimpleWindow", c_long, [c_void_p, c_long, *[c_int] * 5, c_long, c_long]),
        ("XInternAtom", c_long, [c_void_p, c_char_p, c_int]),
        ("XSetSelectionOwner", c_int, [c_void_p, c_long, c_long, c_long]),
        ("XSendEvent", c_int, [c_void_p, c_long, c_int, c_long, POINTER(Event)]),
        ("XCheckTypedEvent", c_int, [c_void_p, c_int, POINTER(Event)]),
        ("XChangeProperty", c_int, [c_void_p, c_long, c_long, c_long, c_int, c_int, c_char_p, c_int]),
        ("XCloseDisplay", c_int, [c_void_p]),
    ]:
        getattr(library, name).restype, getattr(library, name).argtypes = result, arguments
    return library


def drop_file(window, path):
    x, target = xlib(), int(window.id)
    display = x.XOpenDisplay(window.desktop.display.encode())
    source = x.XCreateSimpleWindow(display, x.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0)

    def atom(name):
        return x.XInternAtom(display, name.encode(), 0)

    def send(kind, *fields):
        x.XSendEvent(display, target, 0, 0, byref(Event(kind, fields=fields)))

    def message(name, *words):
        send(CLIENT_MESSAGE, target, atom(name), 32, source, *words)

    def finished():
        return x.XCheckTypedEvent(display, CLIENT_MESSAGE, byref(event)) and event.fields[1] == atom("XdndFinished")

    event = Event()
    try:
        x.XSetSelectionOwner(display, atom("XdndSelection"), source, 0)
        message("XdndEnter", 5 << 24, atom("text/uri-list"))
        message("XdndDrop")
        window.wait(lambda: x.XCheckTypedEvent(display, SELECTION_REQUEST, byref(event)), "the request for the file")
        _, requestor, selection, form, prop, time = event.fields[:6]
        uri = f"{path.as_uri()}\r\n".encode()
        x.XChangeProperty(display, requestor, prop, form, 8, 0, uri, len(uri))
        send(SELECTION_NOTIFY, requestor, selection, form, prop, time)
        window.wait(finished, "the end of the drop")
    finally:
        x.XCloseDisplay(display)
