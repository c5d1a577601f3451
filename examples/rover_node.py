"""A ROS 2 node that makes the rover of rover.mcap a world: wundt discover --exec 'python3 rover_node.py'"""

import json
import sys
import time

import rclpy
from rover.msg import Status
from std_msgs.msg import Empty, String

STEP_SECONDS = 1.0
EPISODE_STEPS = 30
DESCRIPTION = {
    "protocol": 1,
    "name": "rover",
    "predicates": {"status_place": ["#status_place"], "status_loaded": []},
    "actions": {"drive": ["#status_place"], "grab": []},
    "lasting": {"#status_place": ["dock", "pit", "bin"]},
}

rclpy.init()
node = rclpy.create_node("wundt")
latest: dict[str, Status] = {}
node.create_subscription(Status, "/status", lambda message: latest.update(status=message), 1)
drive = node.create_publisher(String, "/drive", 1)
grab = node.create_publisher(Empty, "/grab", 1)


def settled() -> list[list[str]]:
    """Lets the command take effect, and gives the facts then."""
    latest.clear()
    end = time.monotonic() + STEP_SECONDS
    while time.monotonic() < end or not latest:
        rclpy.spin_once(node, timeout_sec=STEP_SECONDS / 10)
    status = latest["status"]
    return [["status_place", status.place], *([["status_loaded"]] if status.loaded else [])]


steps = 0
for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "describe":
        reply = DESCRIPTION
    elif request["op"] == "reset":
        # A robot cannot be put back, so an episode starts wherever it stands.
        steps, reply = 0, {"facts": settled()}
    else:
        name, *arguments = request["action"]
        if name == "drive":
            drive.publish(String(data=arguments[0]))
        else:
            grab.publish(Empty())
        steps += 1
        reply = {"facts": settled(), "terminated": False, "truncated": steps >= EPISODE_STEPS}
    print(json.dumps(reply), flush=True)

rclpy.shutdown()
