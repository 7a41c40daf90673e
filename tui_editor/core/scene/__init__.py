"""Things on a plane: selecting, moving, arranging and copying them, for any kind that has one.

A kind shows its document as a `Plane`, keeps a `SceneView` in its own view, completes
`SceneContext`, and takes the commands through `commands.binding.bound`.
"""
