"""What tables arrive in: compressed files, archives, folders, workbooks and HDF5."""
