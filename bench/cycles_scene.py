"""Builds the gallery's still life in Blender, and renders it. bench/against-cycles runs this."""

import json
import math
import sys
import time
from pathlib import Path

import bpy
from mathutils import Matrix, Vector

Colour = tuple[float, float, float]
EYE, TARGET = Vector((0.9, 1.75, 6.4)), Vector((0.05, 0.82, 0))


def opaque(colour: Colour, roughness: float, metalness: float = 0,
           emission: Colour = (0, 0, 0)) -> bpy.types.Material:
    material = bpy.data.materials.new("opaque")
    material.use_nodes = True
    shader = material.node_tree.nodes["Principled BSDF"]
    shader.inputs["Base Color"].default_value = (*colour, 1)
    shader.inputs["Roughness"].default_value = roughness
    shader.inputs["Metallic"].default_value = metalness
    shader.inputs["Specular"].default_value = 0.5 * (1 - roughness**4)
    shader.inputs["Emission"].default_value = (*emission, 1)
    return material


def glass() -> bpy.types.Material:
    """It has no tint, which in so thin a glass hardly shows, and would slow Cycles."""
    material = bpy.data.materials.new("glass")
    material.use_nodes = True
    tree = material.node_tree
    shader = tree.nodes.new("ShaderNodeBsdfGlass")
    shader.inputs["IOR"].default_value = 1.5
    tree.links.new(shader.outputs[0], tree.nodes["Material Output"].inputs["Surface"])
    return material


def add_things(folder: Path) -> None:
    copper = opaque((0.95, 0.6, 0.42), 0.24, 1)
    parts = {"goblet": glass(), "bowl": copper, "stand": copper,
             "oranges": opaque((0.9, 0.27, 0.015), 0.42), "plums": opaque((0.1, 0.008, 0.03), 0.2),
             "globe": opaque((0.5, 0.5, 0.5), 0.3, 0, (7, 3.6, 1.2))}
    for name, material in parts.items():
        bpy.ops.import_mesh.ply(filepath=str(folder / f"{name}.ply"))
        bpy.context.object.data.materials.append(material)
        bpy.ops.object.shade_smooth()
    for place, size, material in [((0, -0.2, 0), (7, 0.2, 2.6), opaque((0.3, 0.24, 0.19), 0.6)),
                                  ((0, 1, -2.4), (7, 2, 0.2), opaque((0.07, 0.14, 0.15), 1))]:
        bpy.ops.mesh.primitive_cube_add(location=place, scale=size)
        bpy.context.object.data.materials.append(material)


def add_light(scene: bpy.types.Scene) -> None:
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (0.05, 0.06, 0.08, 1)
    for place, radius, colour in [((-4.6, 4.2, 1.6), 1.6, (22, 20.5, 18.5)),
                                  ((4, 3.2, -3), 1, (2.5, 3.5, 5.5))]:
        bpy.ops.object.light_add(type="POINT", location=place)
        lamp = bpy.context.object.data
        lamp.shadow_soft_size = radius
        lamp.color = [channel / max(colour) for channel in colour]
        lamp.energy = max(colour) * 4 * math.pi**2 * radius**2


def add_camera(scene: bpy.types.Scene) -> None:
    back = (EYE - TARGET).normalized()
    right = Vector((0, 1, 0)).cross(back).normalized()
    bpy.ops.object.camera_add(
        location=EYE, rotation=Matrix((right, back.cross(right), back)).transposed().to_euler())
    scene.camera = bpy.context.object
    camera = scene.camera.data
    camera.sensor_fit = "VERTICAL"
    camera.angle_y = math.radians(22)
    camera.dof.use_dof = True
    camera.dof.focus_distance = (EYE - TARGET).length
    camera.dof.aperture_fstop = camera.lens / 1000 / 0.07


def main() -> None:
    job = json.loads(sys.argv[-1])
    folder = Path(job["folder"])
    scene = bpy.context.scene
    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.object.delete()
    add_things(folder)
    add_light(scene)
    add_camera(scene)
    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = job["size"]
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.image_settings.color_depth = "32"
    # To drop an alpha, ffmpeg would convert the picture, which cuts off all light above 1.
    scene.render.image_settings.color_mode = "RGB"
    scene.render.use_persistent_data = True
    scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
    scene.cycles.pixel_filter_type = "BOX"
    # The first picture builds the tree of triangles, which is not counted either.
    times = []
    for seed in range(3):
        scene.cycles.seed = seed
        scene.cycles.samples = job["samples"] if seed else 1
        scene.render.filepath = str(folder / f"cycles-{seed}.exr")
        started = time.monotonic()
        bpy.ops.render.render(write_still=True)
        times.append(time.monotonic() - started)
    (folder / "cycles-seconds.txt").write_text(str(min(times[1:])))


main()
