"""Pictures built in Python: shapes, planes, network diagrams, images and charts."""
