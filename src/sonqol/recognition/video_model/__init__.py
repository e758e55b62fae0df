"""A second opinion from pixels: a pretrained S3D network, run on the spans that landmarks find."""
