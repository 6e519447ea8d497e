"""What every request passes on its way to a route: the origin check, fair shares and gzip.

It may import `addresses` and `responses` from `http`, and what lies below `http`.
"""
