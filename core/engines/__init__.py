"""The matching engines, each an implementation of `core.engines.interface.Engine`."""
