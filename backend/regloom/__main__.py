from regloom.cli import main

raise SystemExit(main())
