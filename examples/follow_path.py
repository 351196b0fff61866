"""Sweep a map with Nav2: `python follow_path.py MAP.yaml X Y`, with the robot docked at X Y.

Each leg is a `followPath` task of its own. Given a whole trip, a controller would find itself at
the goal before it had left, and could skip ahead wherever the path crosses itself.
"""

import sys
from math import cos, sin

import rclpy
from geometry_msgs.msg import PoseStamped
from nav2_simple_commander.robot_navigator import BasicNavigator, TaskResult
from nav_msgs.msg import Path

import onestroke


def as_path(poses, navigator):
    path = Path()
    path.header.frame_id, path.header.stamp = "map", navigator.get_clock().now().to_msg()
    for x, y, yaw in poses:
        stamped = PoseStamped(header=path.header)
        stamped.pose.position.x, stamped.pose.position.y = x, y
        stamped.pose.orientation.z, stamped.pose.orientation.w = sin(yaw / 2), cos(yaw / 2)
        path.poses.append(stamped)
    return path


def follow(path, navigator):
    task = navigator.followPath(path)
    which = {} if task is True else {"task": task}  # newer releases of Nav2 name their tasks
    while task and not navigator.isTaskComplete(**which):
        pass
    return task and navigator.getResult() == TaskResult.SUCCEEDED


def main(map_file, x, y):
    (trip,) = onestroke.coverage(map_file, radius=0.22, width=0.3, dock=(x, y)).trips
    rclpy.init()
    navigator = BasicNavigator()
    navigator.waitUntilNav2Active()
    for leg in trip.legs(spacing=0.05):
        if not follow(as_path(leg, navigator), navigator):
            sys.exit(f"Stopped on the way to {leg[-1]}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
