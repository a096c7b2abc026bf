"""What every tool is built from: parameters, inputs, outputs and styles."""
