"""Writes the bag of examples/rover.mcap with rosbags, which shares no code with the reader. Usage: write-rover.py FOLDER"""

import random
import sys

import numpy as np
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin, Writer
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

store = get_typestore(Stores.ROS2_JAZZY)
store.register(get_types_from_msg("uint8 FULL=100\nstring place\nfloat32 charge\nbool loaded", "rover/msg/Status"))
START = 1_767_225_600 * 10**9


def message(kind, *fields):
    return store.types[kind](*fields)


writer = Writer(sys.argv[1], version=9, storage_plugin=StoragePlugin.MCAP)
writer.set_compression(CompressionMode.STORAGE, CompressionFormat.ZSTD)
with writer:
    connections = {}

    def send(topic, milliseconds, value):
        kind = value.__msgtype__
        if topic not in connections:
            connections[topic] = writer.add_connection(topic, kind, typestore=store)
        writer.write(connections[topic], START + milliseconds * 10**6, store.serialize_cdr(value, kind))

    random.seed(1)
    place, charge, loaded = "dock", 90.1, False
    for step in range(121):
        now = 1000 * step
        header = message("std_msgs/msg/Header", message("builtin_interfaces/msg/Time", step, 0), "base")
        joints = random.sample([("wrist", 0.0), ("jaw", 0.25 if loaded else 1.5)], 2)
        angles, none = np.array([angle for _, angle in joints]), np.array([])
        send("/status", now, message("rover/msg/Status", place, charge, loaded))
        send("/joints", now, message("sensor_msgs/msg/JointState", header, [name for name, _ in joints], angles, none, none))
        send("/camera", now, message("sensor_msgs/msg/CompressedImage", header, "png", np.zeros(64, np.uint8)))
        if step == 120:
            break
        if random.random() < 0.5:
            goal = random.choice([other for other in ("dock", "pit", "bin") if other != place])
            send("/drive", now + 100, message("std_msgs/msg/String", goal))
            # A reading on the way, which the next one replaces.
            send("/status", now + 500, message("rover/msg/Status", "road", charge - 0.25, loaded))
            place, charge = goal, charge - 0.5
        else:
            send("/grab", now + 100, message("std_msgs/msg/Empty"))
            loaded = {"pit": True, "bin": False}.get(place, loaded)
