"""Worker processes, threads and Dask clusters, behind `text.parallel.ordered_map`."""
