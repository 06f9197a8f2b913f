"""Builds a PlatformIO project with the compiler and flags of CC, CFLAGS and LDFLAGS."""

import os

import SCons.Script  # type: ignore[import-untyped]

core, link = os.environ["CFLAGS"].split(), os.environ["LDFLAGS"].split()
env = SCons.Script.DefaultEnvironment()
env.Replace(CC=os.environ["CC"], LINK=os.environ["CC"], PROGNAME="monitor")
env.Append(CCFLAGS=core, LINKFLAGS=core + link)
env.Default(env.BuildProgram())
