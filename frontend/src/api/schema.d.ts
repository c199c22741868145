// Made by `npm run types` from the server's OpenAPI document. Do not edit.

export interface paths {
    "/api/v1/datasets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Datasets
         * @description The datasets of your projects and of the lab library (`project=library`), newest first.
         */
        get: operations["list_datasets"];
        put?: never;
        /**
         * Upload Dataset
         * @description Upload a file of any kind. It is read in the background.
         */
        post: operations["upload_dataset"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/datasets/pasted": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Paste Dataset
         * @description Make a dataset of pasted text, such as a list of regulators.
         */
        post: operations["paste_dataset"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/datasets/{dataset_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Dataset */
        get: operations["get_dataset"];
        put?: never;
        post?: never;
        /**
         * Delete Dataset
         * @description The file stays on disk for as long as a run needs it.
         */
        delete: operations["delete_dataset"];
        options?: never;
        head?: never;
        /** Change Dataset */
        patch: operations["change_dataset"];
        trace?: never;
    };
    "/api/v1/datasets/{dataset_id}/file": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Dataset
         * @description The file as it was uploaded.
         */
        get: operations["download_dataset"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/datasets/{dataset_id}/reread": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Reread Dataset
         * @description Read the same file with other options, or as another kind. Runs already submitted keep the earlier reading.
         */
        post: operations["reread_dataset"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/resources": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Resources
         * @description Public priors, evidence, gene sets, and lists and maps of genes. Listing them fetches nothing.
         */
        get: operations["list_resources"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/resources/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Get Resources
         * @description Put a resource, or all the default ones of an organism, in the lab library, unless they are there already.
         *
         *     They are fetched in the background. A run may name them at once, and waits for them.
         */
        post: operations["get_resources"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Runs */
        get: operations["list_runs"];
        put?: never;
        /**
         * Submit Run
         * @description Queue a run. It may name datasets that are still being read, and then waits for them.
         */
        post: operations["submit_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check Run
         * @description A dry run: the prepared data, every notice known beforehand, and the expected time and memory.
         */
        post: operations["check_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Run */
        get: operations["get_run"];
        put?: never;
        post?: never;
        /**
         * Delete Run
         * @description Stop the run if it is going, and delete it with its network, views and links.
         */
        delete: operations["delete_run"];
        options?: never;
        head?: never;
        /** Change Run */
        patch: operations["change_run"];
        trace?: never;
    };
    "/api/v1/runs/{run_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel Run
         * @description A run that has already ended stays as it is.
         */
        post: operations["cancel_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run_id}/clone": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Clone Run
         * @description Run again on the very same files, changing only what is given. An input given as null is left out.
         */
        post: operations["clone_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/methods": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Methods */
        get: operations["list_methods"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/examples": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Examples */
        get: operations["list_examples"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/examples/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Load Example
         * @description Add an example's simulated files to a project, unless they are there already.
         */
        post: operations["load_example"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/activity": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Score Regulators
         * @description Queue an activity run on the study behind this network, with its selected edges as the prior.
         *
         *     The prior is added to the project as a dataset, so other studies can use it too. A refused run adds none.
         */
        post: operations["score_regulators"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/anndata": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Anndata
         * @description The run's matrix as h5ad, with `obsm["regloom_activity"]`, and the tables and record under `uns`.
         *
         *     It keeps everything in an uploaded h5ad file, so it is only for those who may read that file, and not for a link.
         */
        get: operations["export_anndata"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/binding": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Find Binding
         * @description Make evidence of regulators' targets from motifs or peaks, as `regloom binding` does.
         *
         *     Give `motifs` with `promoters`, or with `genome` and `annotation`; or give `peaks` with `annotation`. The answer is
         *     a dataset that is still being made: follow it at `/datasets/{id}`, or name it at once as a run's `evidence`.
         */
        post: operations["find_binding"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Projects */
        get: operations["list_projects"];
        put?: never;
        /** Create Project */
        post: operations["create_project"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Project */
        get: operations["get_project"];
        put?: never;
        post?: never;
        /**
         * Delete Project
         * @description Delete a project and everything in it.
         */
        delete: operations["delete_project"];
        options?: never;
        head?: never;
        /** Change Project */
        patch: operations["change_project"];
        trace?: never;
    };
    "/api/v1/projects/{project_id}/members": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Set Member
         * @description Give a user this role, whether or not they are in the project.
         */
        put: operations["set_member"];
        /**
         * Add Member
         * @description Share the project with a user who is not yet in it.
         */
        post: operations["add_member"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project_id}/members/{user_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Remove Member
         * @description An owner removes anyone, and anyone may leave. Their work stays in the project, and their links to it end.
         */
        delete: operations["remove_member"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Networks
         * @description `without_run` keeps only the networks that were imported or combined, and `without_activity` only those that
         *     can be combined.
         */
        get: operations["list_networks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Network
         * @description The verdict, the record, the leading regulators and a small opening view.
         */
        get: operations["get_network"];
        put?: never;
        post?: never;
        /**
         * Delete Network
         * @description Its run, views, analyses and links go with it.
         */
        delete: operations["delete_network"];
        options?: never;
        head?: never;
        /** Change Network */
        patch: operations["change_network"];
        trace?: never;
    };
    "/api/v1/networks/{network_id}/links": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Links */
        get: operations["list_links"];
        put?: never;
        /**
         * Create Link
         * @description Let anyone who holds the link explore and export this network, and see the expression behind it.
         */
        post: operations["create_link"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/links/{link_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke Link */
        delete: operations["revoke_link"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run_id}/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Run Files
         * @description Who can use the files that the run read. `PATCH` the run with `with_files` to add them to its project.
         */
        get: operations["list_run_files"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/counts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Count Edges
         * @description How many edges the filter keeps, and how many each change to it would.
         */
        get: operations["count_edges"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/edges": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Edges
         * @description A page of the ranking, best first unless sorted otherwise.
         */
        get: operations["list_edges"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/edges/{rank}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Edge Card
         * @description An edge in plain words, with its data and the gene that best explains it away.
         */
        get: operations["get_edge_card"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/genes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Genes
         * @description A page of genes, with their degrees in the filtered network.
         */
        get: operations["list_genes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/gene": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Gene Card
         * @description A gene's expression, regulators and targets.
         */
        get: operations["get_gene_card"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Search Genes
         * @description Genes by part of an id, symbol or alias, including those that preparation left out.
         */
        get: operations["search_genes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/match": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Match Genes
         * @description The genes in a pasted list.
         */
        post: operations["match_genes"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/subgraph": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Get Subgraph
         * @description Genes to draw, and the filtered edges among them.
         */
        post: operations["get_subgraph"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/paths": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Find Paths
         * @description The shortest paths from one gene to another.
         */
        get: operations["find_paths"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/regulators": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Regulators
         * @description Regulators ranked by their number of targets, by default among the selected edges.
         */
        get: operations["list_regulators"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/heatmap": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Get Heatmap
         * @description The expression of some genes, such as a module's.
         */
        post: operations["get_heatmap"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/gene-table": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Match Gene Table
         * @description An uploaded table, such as fold changes, matched to the network's genes.
         */
        get: operations["match_gene_table"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/fold-changes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Fold Changes
         * @description The run's own log2 fold changes, if it compared groups of samples: the columns that are named, or else all.
         */
        get: operations["get_fold_changes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/degrees": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Degrees
         * @description The degree distribution and the hubs, by default of the selected edges.
         */
        get: operations["get_degrees"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/closeness": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Rank By Closeness
         * @description Genes ranked by a random walk from a list.
         */
        post: operations["rank_by_closeness"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/evaluation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Evaluate Network
         * @description Accuracy against an uploaded reference, with each member method beside the whole.
         */
        get: operations["evaluate_network"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/comparison": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Compare Networks
         * @description The edges that this network shares with another, and those that only one has.
         */
        get: operations["compare_networks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/comparison/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Comparison
         * @description Every shared and specific edge, with its ranks and signs, as TSV.
         */
        get: operations["export_comparison"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Network
         * @description The whole ranking, the part that a filter keeps, or a saved view. Unfiltered, SIF has the selected edges.
         */
        get: operations["export_network"];
        put?: never;
        /**
         * Export View
         * @description What is drawn, with its positions in the formats that hold them.
         */
        post: operations["export_view"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/workbook": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Tables
         * @description Every result table as a sheet of one Excel file, with what its columns mean.
         */
        get: operations["export_tables"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/methods": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Methods Text
         * @description A paragraph for a paper, its references, and the command that repeats the run.
         */
        get: operations["get_methods_text"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/report": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Report
         * @description One self-contained page, whose figure is the opening view or a saved one.
         */
        get: operations["get_report"];
        put?: never;
        /**
         * Report View
         * @description The report, with this view as its figure. That of an activity run has its own figures.
         */
        post: operations["report_view"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/trajectories": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Trajectories
         * @description The measured points, the smoothed curve and its band, for each gene.
         */
        get: operations["get_trajectories"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/trajectories/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Trajectories
         * @description The denoised level of every gene at every measured time, as TSV.
         */
        get: operations["export_trajectories"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/what-if": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Predict What If
         * @description The model's prediction of how other genes respond when one is knocked out or overexpressed.
         */
        post: operations["predict_what_if"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/tables": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Tables
         * @description The run's results besides its edges, with what each column means.
         */
        get: operations["list_tables"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/tables/{table}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Table Rows
         * @description A page of rows, with null where a value is empty.
         */
        get: operations["list_table_rows"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/tables/{table}/values": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Table Column
         * @description One whole column as little-endian float32. Text comes as its place among the column's `levels`.
         */
        get: operations["get_table_column"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/tables/{table}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Export Table */
        get: operations["export_table"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/figures/{figure}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Figure
         * @description One of a run's figures, or null if the run has nothing for it to draw. As TSV, the numbers that are drawn.
         */
        get: operations["get_figure"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/figures": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Draw Figure
         * @description A figure of an answer that is not stored: a dry run, an evaluation or a prediction.
         */
        post: operations["draw_figure"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/combine": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Combine Networks
         * @description Make one network from finished networks and uploaded edge tables.
         */
        post: operations["combine_networks"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/analyses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start Analysis
         * @description Start an analysis, or return the one that has already been asked for.
         */
        post: operations["start_analysis"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Analysis */
        get: operations["get_analysis"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Analysis
         * @description Every row, as TSV, of an analysis that was asked for with `whole`.
         */
        get: operations["export_analysis"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Cancel Analysis */
        post: operations["cancel_analysis"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/networks/{network_id}/views": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Views
         * @description The project's views, most recently changed first. Under a link, only those that were given to that link.
         */
        get: operations["list_views"];
        put?: never;
        /** Save View */
        post: operations["save_view"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/views/{view_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get View */
        get: operations["get_view"];
        /** Replace View */
        put: operations["replace_view"];
        post?: never;
        /** Delete View */
        delete: operations["delete_view"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/login": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Log In */
        post: operations["log_in"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/logout": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Log Out */
        post: operations["log_out"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Account */
        get: operations["get_account"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Change Password
         * @description Every other browser is signed out. API tokens go on working.
         */
        post: operations["change_password"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/auth/invitation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Invitation
         * @description Whom an invitation is for. Send its secret as the bearer token.
         */
        get: operations["get_invitation"];
        put?: never;
        /**
         * Accept Invitation
         * @description Choose a password and sign in. Send the invitation's secret as the bearer token.
         */
        post: operations["accept_invitation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Tokens */
        get: operations["list_tokens"];
        put?: never;
        /** Create Token */
        post: operations["create_token"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tokens/{token_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke Token */
        delete: operations["revoke_token"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/users": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Users */
        get: operations["list_users"];
        put?: never;
        /**
         * Invite User
         * @description Make an account. regloom sends no mail, so pass the link on yourself.
         */
        post: operations["invite_user"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/users/{user_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change User
         * @description A disabled user cannot sign in. Their work stays, and their sessions, tokens and links end for good.
         */
        patch: operations["change_user"];
        trace?: never;
    };
    "/api/v1/admin/users/{user_id}/reset": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Reset Password
         * @description End the user's password, sessions, tokens and lockout, and give a link for choosing a new password.
         */
        post: operations["reset_password"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/projects": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Ownerless Projects
         * @description The projects whose owners are all disabled. An administrator sees no others, and nothing that they hold.
         */
        get: operations["list_ownerless_projects"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/projects/{project_id}/owner": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Hand Over Project */
        post: operations["hand_over_project"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Health
         * @description Answers as soon as the server takes requests.
         */
        get: operations["get_health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/health/ready": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Readiness
         * @description 503 with the cause unless the database, the queue, a worker and the disk can all take a run.
         */
        get: operations["get_readiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/problems": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Problems
         * @description Why uploads and runs cannot go on, in words for any user. Empty when they can.
         */
        get: operations["list_problems"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Status */
        get: operations["get_status"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Metrics
         * @description For Prometheus, with an administrator's token.
         */
        get: operations["get_metrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** Account */
        Account: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Is Admin */
            is_admin: boolean;
            /**
             * State
             * @enum {string}
             */
            state: "active" | "invited" | "disabled";
            /**
             * Home
             * @description The id of the user's private project.
             */
            home: string;
            /** Bytes Used */
            bytes_used: number;
            /** Quota */
            quota: number | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /** Accuracy */
        Accuracy: {
            /**
             * Aupr
             * @description Average precision.
             */
            aupr: number;
            /** Auroc */
            auroc: number;
            /**
             * Early Precision
             * @description The precision of as many best pairs as there are known edges.
             */
            early_precision: number;
        };
        /**
         * AccuracyPlot
         * @description The curves that `/evaluation` gave.
         */
        AccuracyPlot: {
            /**
             * Width
             * @default 680
             */
            width?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            figure: "precision_recall" | "roc";
            /**
             * Methods
             * @description The whole, and then its members.
             */
            methods: components["schemas"]["MethodCurves"][];
            /** Chance */
            chance: number;
        };
        /**
         * AnalysedEdges
         * @description The network that a result was computed on.
         */
        AnalysedEdges: {
            /** Description */
            description: string;
            /** Edges */
            edges: number;
            /**
             * Genes
             * @description Those with at least one edge.
             */
            genes: number;
        };
        /** AnalysisStatus */
        AnalysisStatus: {
            /** Id */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "centrality" | "modules" | "motifs" | "enrichment" | "differential" | "combine";
            /**
             * State
             * @enum {string}
             */
            state: "queued" | "running" | "succeeded" | "failed" | "cancelled";
            /** Progress */
            progress: number;
            /** Error */
            error: string | null;
            /**
             * Network
             * @description The network that was analysed or, once it exists, the one that was made.
             */
            network: string | null;
            /**
             * Result
             * @description Once it has succeeded. Combining has none, nor has a request for the `whole` table.
             */
            result: (components["schemas"]["Centrality"] | components["schemas"]["Modules"] | components["schemas"]["Motifs"] | components["schemas"]["Enrichment"] | components["schemas"]["Differential"]) | null;
        };
        /**
         * Answerable
         * @description A question that the data suits.
         */
        Answerable: {
            /**
             * Name
             * @description The first two are answered by regulator activity, which needs a prior, and the others by inference.
             * @enum {string}
             */
            name: "response" | "cell_types" | "network" | "dynamics";
            /** Reason */
            reason: string;
            /**
             * Settings
             * @description Of the activity run that answers it.
             * @default {}
             */
            settings: {
                [key: string]: components["schemas"]["JsonValue"];
            };
        };
        /**
         * BindingRequest
         * @description Each input is the id of a dataset, or the name of a public resource.
         */
        BindingRequest: {
            /**
             * Motifs
             * @default []
             */
            motifs?: string[];
            /** Promoters */
            promoters?: string | null;
            /** Genome */
            genome?: string | null;
            /** Annotation */
            annotation?: string | null;
            /**
             * Regions
             * @description Open chromatin, to scan in the place of promoters.
             */
            regions?: string | null;
            /**
             * Peaks
             * @description Each regulator's files.
             * @default {}
             */
            peaks?: {
                [key: string]: string[];
            };
            /** Id Map */
            id_map?: string | null;
            /** Orthologs */
            orthologs?: string | null;
            /**
             * @default {
             *       "targets": 500,
             *       "skip_masked": false,
             *       "force": false
             *     }
             */
            settings?: components["schemas"]["BindingSettings"];
            /** Name */
            name?: string | null;
            /** Project */
            project?: string | null;
        };
        /** BindingSettings */
        BindingSettings: {
            /**
             * Upstream
             * @description Bases of promoter before each start site (default: 500 where genes are close together, otherwise 1,000).
             */
            upstream?: number | null;
            /**
             * Downstream
             * @description Bases of promoter after each start site (default: 0 where genes are close together, otherwise 200).
             */
            downstream?: number | null;
            /**
             * Targets
             * @description How many genes to keep for each motif.
             * @default 500
             */
            targets?: number;
            /**
             * Skip Masked
             * @description Leave out lower-case bases, with which most genomes mark repeats.
             * @default false
             */
            skip_masked?: boolean;
            /**
             * Half Distance
             * @description The distance from a gene's start at which a peak counts half (default: 10,000, or less in a compact genome).
             */
            half_distance?: number | null;
            /**
             * Force
             * @description Use files that seem to be of different genome builds.
             * @default false
             */
            force?: boolean;
        };
        /** Catalogue */
        Catalogue: {
            /** Items */
            items: components["schemas"]["ResourceView"][];
            /** Downloads Allowed */
            downloads_allowed: boolean;
            /**
             * Offers
             * @description What each organism's resources hold, in words.
             */
            offers: {
                [key: string]: string;
            };
            /**
             * Bundles
             * @description The resources that each organism brings here. Some may be another's, with the orthologs.
             */
            bundles: {
                [key: string]: string[];
            };
        };
        /** CentralGene */
        CentralGene: {
            /** Id */
            id: string;
            /**
             * Label
             * @description The symbol where one is known, otherwise the id.
             */
            label: string;
            /** Is Regulator */
            is_regulator: boolean;
            /** Degree */
            degree: number;
            /** Out Degree */
            out_degree: number;
            /** In Degree */
            in_degree: number;
            /**
             * Betweenness
             * @description The share of shortest paths between other genes that pass through this one.
             */
            betweenness: number;
            /**
             * Clustering
             * @description The share of pairs of its neighbours that are linked.
             */
            clustering: number;
        };
        /** Centrality */
        Centrality: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "centrality";
            scope: components["schemas"]["AnalysedEdges"];
            /**
             * Genes
             * @description Every gene with an edge, highest betweenness first.
             */
            genes: components["schemas"]["CentralGene"][];
            /** Components */
            components: number;
            /** Mean Clustering */
            mean_clustering: number;
            /**
             * Clustering By Degree
             * @description It falls with degree in a hierarchical network.
             */
            clustering_by_degree: components["schemas"]["ClusteringAtDegree"][];
            /** Notices */
            notices: components["schemas"]["Notice"][];
        };
        /** CentralityRequest */
        CentralityRequest: {
            /**
             * @default {
             *       "selected": true,
             *       "include": [],
             *       "methods": [],
             *       "min_methods": 0,
             *       "flags": [],
             *       "without": [],
             *       "genes": [],
             *       "role": "either"
             *     }
             */
            filter?: components["schemas"]["EdgeFilter-Input"];
            /**
             * Seed
             * @default 0
             */
            seed?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "centrality";
        };
        /**
         * Check
         * @description What a run would do. Nothing is queued.
         */
        Check: {
            /**
             * Ready
             * @description False while the answer is still being worked out. Send the same request again.
             * @default true
             */
            ready: boolean;
            /**
             * Refusal
             * @description Why the run would be refused, and what to change.
             */
            refusal: string | null;
            /**
             * Method
             * @description What would run. With a prior or evidence, few samples and no method, that is `activity`.
             */
            method: string | null;
            /** @description The samples and their columns, even when the design is refused. */
            sheet: components["schemas"]["DesignSheet"] | null;
            /**
             * Questions
             * @description What this data can answer, the best suited first.
             * @default []
             */
            questions: components["schemas"]["Answerable"][];
            /** @description Of the prepared matrix. An activity run has one only for bulk samples. */
            overview: components["schemas"]["Overview"] | null;
            /**
             * Steps
             * @default []
             */
            steps: components["schemas"]["Step"][];
            /**
             * Matches
             * @default []
             */
            matches: components["schemas"]["NameMatch"][];
            /**
             * Contrasts
             * @description The comparisons that an activity run would make.
             * @default []
             */
            contrasts: components["schemas"]["ContrastSummary"][];
            /** @description Of an activity run: its models, and what was made of each sample column. */
            design_spec: components["schemas"]["DesignSpec"] | null;
            /**
             * Quality
             * @description Whether each bulk sample of an activity run is sound.
             * @default []
             */
            quality: components["schemas"]["SampleCheck"][];
            correlations: components["schemas"]["SampleCorrelations"] | null;
            /**
             * Notices
             * @description All that is known before the run, of the files, the preparation and the method.
             * @default []
             */
            notices: components["schemas"]["Notice"][];
            estimate: components["schemas"]["Estimate"] | null;
        };
        /**
         * Choices
         * @description The values that the reading options can take for this file.
         */
        Choices: {
            /**
             * Sheets
             * @default []
             */
            sheets: string[];
            /**
             * Layers
             * @default []
             */
            layers: string[];
            /**
             * Id Columns
             * @default []
             */
            id_columns: string[];
            /**
             * Columns
             * @default []
             */
            columns: string[];
            /**
             * Organisms
             * @default []
             */
            organisms: string[];
            /**
             * Samples
             * @default []
             */
            samples: string[];
        };
        /**
         * Clamp
         * @description A gene held at one level throughout a series.
         */
        Clamp: {
            /** Gene */
            gene: string;
            /**
             * Kind
             * @default knockout
             * @enum {string}
             */
            kind?: "knockout" | "overexpression";
            /**
             * Level
             * @description In the units of the analysed matrix. Default: the lowest or the highest level that the gene reached.
             */
            level?: number | null;
            /**
             * Series
             * @description The series whose start and treatment are replayed. Default: the longest.
             */
            series?: string | null;
            /**
             * Max Genes
             * @default 12
             */
            max_genes?: number;
        };
        /** CloseGene */
        CloseGene: {
            /** Id */
            id: string;
            /**
             * Label
             * @description The symbol where one is known, otherwise the id.
             */
            label: string;
            /**
             * Score
             * @description The share of its time that the walk spends here.
             */
            score: number;
            /**
             * Fold
             * @description The score over what random lists of genes with like degrees give. A hub is near any list, and has about 1.
             */
            fold: number;
            /** Degree */
            degree: number;
        };
        /** Closeness */
        Closeness: {
            scope: components["schemas"]["AnalysedEdges"];
            /**
             * Genes
             * @description Closest first, without the listed genes.
             */
            genes: components["schemas"]["CloseGene"][];
            /**
             * Unconnected
             * @description Listed genes that have no edge, and so played no part.
             */
            unconnected: components["schemas"]["GeneName"][];
        };
        /** ClosenessRequest */
        ClosenessRequest: {
            /**
             * @default {
             *       "selected": true,
             *       "include": [],
             *       "methods": [],
             *       "min_methods": 0,
             *       "flags": [],
             *       "without": [],
             *       "genes": [],
             *       "role": "either"
             *     }
             */
            filter?: components["schemas"]["EdgeFilter-Input"];
            /** Genes */
            genes: string[];
            /**
             * Restart
             * @description The chance, at each step, that the walk returns to the list.
             * @default 0.7
             */
            restart?: number;
            /**
             * Limit
             * @default 100
             */
            limit?: number;
        };
        /** ClusteringAtDegree */
        ClusteringAtDegree: {
            /** Degree */
            degree: number;
            /** Clustering */
            clustering: number;
        };
        /** Column */
        Column: {
            /** Name */
            name: string;
            /**
             * Type
             * @enum {string}
             */
            type: "text" | "number" | "boolean";
            /** Meaning */
            meaning: string;
            /**
             * Levels
             * @description The values of a text column, in the order of their codes, if there are at most 200.
             */
            levels: string[] | null;
        };
        /**
         * ColumnAccount
         * @description What was made of one sample column.
         */
        ColumnAccount: {
            /** Name */
            name: string;
            /**
             * Type
             * @enum {string}
             */
            type: "groups" | "numbers" | "times" | "doses" | "identifiers" | "text" | "constant";
            /**
             * Role
             * @enum {string}
             */
            role: "contrast" | "by" | "replicate" | "block" | "covariate" | "pseudotime" | "unused";
            /**
             * Reason
             * @description A sentence that says why it has that role.
             */
            reason: string;
            /**
             * Chosen
             * @description Whether the user gave it that role.
             * @default false
             */
            chosen: boolean;
            /**
             * From Values
             * @description Whether the expression values decided that it is used.
             * @default false
             */
            from_values: boolean;
            /**
             * Levels
             * @description How many different values it holds.
             */
            levels: number;
            /**
             * Missing
             * @description How many samples have no value, those of `odd_cells` included.
             * @default 0
             */
            missing: number;
            /**
             * Odd Cells
             * @description The first few cells that are no number or time, though the others are, each with its sample.
             * @default []
             */
            odd_cells: string[];
            /**
             * Caution
             * @description A sentence for the verdict, if the column limits what the result can mean.
             * @default
             */
            caution: string;
        };
        /**
         * ColumnDigest
         * @description A column of a result, as its Euclidean length and some sums of it with random signs.
         */
        ColumnDigest: {
            /** Length */
            length: number;
            /** Sums */
            sums: number[];
        };
        /**
         * CombineRequest
         * @description Two or more sources are combined. One dataset alone becomes a network as it is.
         */
        CombineRequest: {
            /**
             * By
             * @description `auto` takes p-values when every network has them, and ranks otherwise.
             * @default auto
             * @enum {string}
             */
            by?: "auto" | "p_values" | "ranks";
            /**
             * Independent
             * @description The networks come from separate samples, so their p-values need no correction for dependence.
             * @default false
             */
            independent?: boolean;
            /**
             * Max Q
             * @description The false discovery rate at which combined p-values are selected.
             * @default 0.05
             */
            max_q?: number;
            /**
             * Max Edges
             * @default 100000
             */
            max_edges?: number;
            /**
             * Networks
             * @default []
             */
            networks?: string[];
            /**
             * Datasets
             * @description Uploaded edge tables.
             * @default []
             */
            datasets?: string[];
            /** Name */
            name?: string | null;
            /**
             * Project
             * @description By default, the caller's own.
             */
            project?: string | null;
        };
        /** ComparedEdge */
        ComparedEdge: {
            /** Regulator */
            regulator: string;
            /** Target */
            target: string;
            /** Directed */
            directed: boolean;
            /**
             * Presence
             * @enum {string}
             */
            presence: "shared" | "first" | "second";
            /**
             * First Rank
             * @description In the whole ranking, so an edge that just missed the filter shows it.
             */
            first_rank: number | null;
            /** Second Rank */
            second_rank: number | null;
            /** First Sign */
            first_sign: (1 | -1) | null;
            /** Second Sign */
            second_sign: (1 | -1) | null;
        };
        /** Comparison */
        Comparison: {
            /** Description */
            description: string;
            /** Shared */
            shared: number;
            /** Only First */
            only_first: number;
            /** Only Second */
            only_second: number;
            /** Jaccard */
            jaccard: number | null;
            /**
             * Opposite Sign
             * @description Shared edges to which the networks give opposite signs.
             */
            opposite_sign: number;
            /** Genes */
            genes: components["schemas"]["GeneName"][];
            /** Edges */
            edges: components["schemas"]["ComparedEdge"][];
            /** Notices */
            notices: components["schemas"]["Notice"][];
        };
        /**
         * Complex
         * @description Interacting genes whose first principal component acts as one regulator.
         */
        Complex: {
            /** Name */
            name: string;
            /** Members */
            members: string[];
            /** Loadings */
            loadings: number[];
            /** Variance Explained */
            variance_explained: number;
            /** Targets */
            targets: string[];
        };
        /** ComponentsPlot */
        ComponentsPlot: {
            /**
             * Width
             * @default 680
             */
            width?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            figure: "components";
            /** Samples */
            samples: components["schemas"]["PlacedSample"][];
            /**
             * Shares
             * @description Of the variance.
             */
            shares: [
                number,
                number
            ];
            /**
             * Column
             * @description What the groups are.
             */
            column: string;
            /**
             * Order
             * @description Of the groups. By default, by size or name.
             */
            order?: string[];
        };
        /**
         * Condition
         * @description The samples that share a value of a sample column.
         */
        Condition: {
            /** Value */
            value: string;
            /**
             * Label
             * @description With symbols for the genes that it names.
             */
            label: string;
            /** Samples */
            samples: number;
        };
        /**
         * ContrastSpec
         * @description A weighted sum of the means of a model's groups or, if the model has a slope, of their slopes.
         */
        ContrastSpec: {
            /** Name */
            name: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "groups" | "interaction" | "time" | "slope" | "marker" | "pseudotime" | "given";
            /**
             * Column
             * @default
             */
            column: string;
            /**
             * Case
             * @default
             */
            case: string;
            /**
             * Control
             * @default
             */
            control: string;
            /**
             * Level
             * @description The level of another column within which it is made. In a time course, that is the course.
             * @default
             */
            level: string;
            /**
             * Within
             * @description That column.
             * @default
             */
            within: string;
            /**
             * Times
             * @description Of the control and of the case, in a time course.
             */
            times: number[] | null;
            /**
             * Groups
             * @description A marker lists only its own group, which is compared with the mean of the others.
             */
            groups: components["schemas"]["GroupWeight"][];
            /**
             * Model
             * @description Its place in the design's `models`.
             * @default 0
             */
            model: number;
        };
        /**
         * ContrastSummary
         * @description A contrast as it will be made.
         */
        ContrastSummary: {
            /** Name */
            name: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "groups" | "interaction" | "time" | "slope" | "marker" | "pseudotime" | "given";
            /**
             * Column
             * @default
             */
            column: string;
            /**
             * Case
             * @default
             */
            case: string;
            /**
             * Control
             * @default
             */
            control: string;
            /**
             * Level
             * @description The level of another column within which it is made. In a time course, that is the course.
             * @default
             */
            level: string;
            /**
             * Within
             * @description That column.
             * @default
             */
            within: string;
            /**
             * N Case
             * @description Replicates; likewise `n_control`. Cells count by donor, or themselves where there is no error rate.
             * @default 0
             */
            n_case: number;
            /**
             * N Control
             * @default 0
             */
            n_control: number;
            /**
             * Blocks
             * @default []
             */
            blocks: string[];
            /**
             * Formula
             * @description Its model, as R would write it.
             * @default
             */
            formula: string;
            /**
             * Untested
             * @description Why it has no error rate. Empty if it has one.
             * @default
             */
            untested: string;
            /**
             * Directed
             * @description False for a list of genes without a direction, where a score says how involved a regulator is, but not how.
             * @default true
             */
            directed: boolean;
        };
        /**
         * ContrastValues
         * @description An activity network's edge, in one contrast.
         */
        ContrastValues: {
            /** Contrast */
            contrast: string;
            /**
             * Score
             * @description The regulator's.
             */
            score: number | null;
            /** Q Value */
            q_value: number | null;
            /** Selected */
            selected: boolean;
            /**
             * Log2 Fold Change
             * @description The target's.
             */
            log2_fold_change: number | null;
        };
        /** CorrelationsPlot */
        CorrelationsPlot: {
            /**
             * Width
             * @default 680
             */
            width?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            figure: "correlations";
            /** Samples */
            samples: string[];
            /**
             * Correlations
             * @description Row after row.
             */
            correlations: number[];
            /**
             * Groups
             * @description Of each sample, to show where there is no room for names.
             */
            groups?: string[];
        };
        /**
         * Course
         * @description One gene in one series.
         */
        Course: {
            /** Gene */
            gene: string;
            /** Series */
            series: string;
            /** Times */
            times: number[];
            /**
             * Values
             * @description Every measurement, replicates included.
             */
            values: (number | null)[];
            /** Mean Times */
            mean_times: number[];
            /** Means */
            means: (number | null)[];
        };
        /** Courses */
        Courses: {
            /** Time Unit */
            time_unit: string;
            /** Courses */
            courses: components["schemas"]["Course"][];
            /** Total Series */
            total_series: number;
        };
        /** CreatedLink */
        CreatedLink: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Maker
             * @description The name of the user who made it.
             */
            maker: string;
            /**
             * State
             * @description A link ends for good when its maker is disabled, or can no longer edit the network.
             * @enum {string}
             */
            state: "live" | "expired" | "ended";
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Expires At */
            expires_at: string | null;
            /**
             * Secret
             * @description Shown only now. Pass it to the network's routes as `?share=`.
             */
            secret: string;
            /**
             * Path
             * @description The page to send, after the server's address.
             */
            path: string;
            /**
             * View
             * @description The id of the view that it opens on.
             */
            view: string | null;
        };
        /** CreatedToken */
        CreatedToken: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Expires At */
            expires_at: string | null;
            /**
             * Last Used At
             * @description To the hour.
             */
            last_used_at: string | null;
            /**
             * Secret
             * @description Shown only now. Send it as `Authorization: Bearer SECRET`.
             */
            secret: string;
        };
        /**
         * Curves
         * @description Points of the precision-recall curve and of the ROC curve, whose true positive rate is `recall`.
         */
        Curves: {
            /** Recall */
            recall: number[];
            /** Precision */
            precision: number[];
            /** False Positive Rate */
            false_positive_rate: number[];
        };
        /**
         * DatasetView
         * @description Once it is ready, it also holds what `regloom inspect` reports.
         */
        DatasetView: {
            /**
             * Kind
             * @description None until it is recognised.
             */
            kind: ("expression" | "ppi" | "samples" | "regulators" | "id_map" | "reference" | "gene_sets" | "gene_table" | "edges" | "prior" | "evidence" | "orthologs" | "down_genes" | "background" | "motifs" | "sequences" | "annotation" | "peaks") | null;
            /** Format */
            format: string | null;
            /** Genes */
            genes: number | null;
            /** Samples */
            samples: number | null;
            /** Missing */
            missing: number | null;
            /** Rows */
            rows: number | null;
            /**
             * Pairs
             * @description Distinct and undirected, without self pairs, before any score floor.
             */
            pairs: number | null;
            /**
             * Pairs Used
             * @description Those that reach the score floor.
             */
            pairs_used: number | null;
            /** Proteins */
            proteins: number | null;
            /** Edges */
            edges: number | null;
            /** Regulators */
            regulators: number | null;
            /** Sets */
            sets: number | null;
            layout: components["schemas"]["Layout"] | null;
            /**
             * Identifiers
             * @description The columns that hold other names of each gene or protein.
             */
            identifiers: string[] | null;
            /**
             * Annotations
             * @description The columns that describe each sample.
             */
            annotations: string[] | null;
            preview: components["schemas"]["Preview"] | null;
            /** @description The first rows of any other kind of file. */
            table: components["schemas"]["FirstRows"] | null;
            /**
             * @description The reading options, with what was worked out from the file filled in.
             * @default {
             *       "set_aside": [],
             *       "keep": [],
             *       "pair_columns": [],
             *       "physical_only": true
             *     }
             */
            understood: components["schemas"]["ReadOptions-Output"];
            /**
             * @default {
             *       "sheets": [],
             *       "layers": [],
             *       "id_columns": [],
             *       "columns": [],
             *       "organisms": [],
             *       "samples": []
             *     }
             */
            choices: components["schemas"]["Choices"];
            /**
             * Notices
             * @default []
             */
            notices: components["schemas"]["Notice"][];
            /** Id */
            id: string;
            /**
             * State
             * @enum {string}
             */
            state: "reading" | "ready" | "failed";
            /**
             * Progress
             * @description From 0 to 1, while it is fetched or made.
             */
            progress: number;
            /** Error */
            error: string | null;
            /** Name */
            name: string;
            /** Tags */
            tags: string[];
            /** Project */
            project: string;
            /** Filename */
            filename: string;
            /** Size */
            size: number;
            /**
             * Sha256
             * @description None when the upload was corrupt, and so was not kept.
             */
            sha256: string | null;
            options: components["schemas"]["ReadOptions-Output"];
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Organism
             * @description Of a matrix or a gene table, if its gene names tell. `POST /resources/{organism}` gets its resources.
             */
            organism: string | null;
            /** @description Where it came from, if the server fetched it. */
            resource: components["schemas"]["ResourceUse"] | null;
        };
        /** DegreeCount */
        DegreeCount: {
            /** Degree */
            degree: number;
            /** Genes */
            genes: number;
        };
        /**
         * DegreePlot
         * @description The counts that `/degrees` gave.
         */
        DegreePlot: {
            /**
             * Width
             * @default 680
             */
            width?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            figure: "degrees";
            /** Total */
            total: components["schemas"]["DegreeCount"][];
            /** Outgoing */
            outgoing: components["schemas"]["DegreeCount"][];
            /** Incoming */
            incoming: components["schemas"]["DegreeCount"][];
        };
        /** Degrees */
        Degrees: {
            scope: components["schemas"]["AnalysedEdges"];
            /** Total */
            total: components["schemas"]["DegreeCount"][];
            /** Outgoing */
            outgoing: components["schemas"]["DegreeCount"][];
            /** Incoming */
            incoming: components["schemas"]["DegreeCount"][];
            /** Hubs */
            hubs: components["schemas"]["Gene"][];
        };
        /**
         * DerivedColumn
         * @description A column that the sheet does not have, such as the mouse within each genotype, or the logarithm of the dose.
         */
        DerivedColumn: {
            /** Name */
            name: string;
            /**
             * Sources
             * @description The columns that it is made from. Without any, it is made from the samples' names.
             * @default []
             */
            sources: string[];
            /**
             * Labels
             * @description Its label for the sources' labels, joined by " / ". Without any, each combination is a level.
             * @default {}
             */
            labels: {
                [key: string]: string;
            };
            /**
             * Cuts
             * @description In place of labels: it is "low" up to the first of these numbers, and "high" from the second.
             */
            cuts: number[] | null;
        };
        /**
         * DesignRecord
         * @description How the samples were understood.
         */
        DesignRecord: {
            /** Sentence */
            sentence: string;
            /** Factors */
            factors: components["schemas"]["FactorRecord"][];
            /**
             * Samples
             * @description Those that were used, or none if they are over 5,000.
             */
            samples: string[];
            /**
             * Columns
             * @description A value for each of `samples`: the sample columns, and the groups found in the names or the data.
             */
            columns: {
                [key: string]: string[];
            };
            /** @description Of an activity run: its contrasts and models, and what was made of each column. */
            spec: components["schemas"]["DesignSpec"] | null;
        };
        /**
         * DesignSheet
         * @description Every sample of the matrix in the file's order, those that preparation leaves out included.
         */
        DesignSheet: {
            /** Total */
            total: number;
            /**
             * Samples
             * @description At most the first 2,000.
             */
            samples: string[];
            /** Columns */
            columns: {
                [key: string]: string[];
            };
            /**
             * Levels
             * @description For each column of groups, how many of all the samples have each label.
             * @default {}
             */
            levels: {
                [key: string]: {
                    [key: string]: number;
                };
            };
        };
        /** DesignSpec */
        DesignSpec: {
            /**
             * Contrasts
             * @default []
             */
            contrasts: components["schemas"]["ContrastSpec"][];
            /**
             * Models
             * @default []
             */
            models: components["schemas"]["ModelSpec"][];
            /**
             * Derived
             * @description Each may be made from those before it.
             * @default []
             */
            derived: components["schemas"]["DerivedColumn"][];
            /**
             * Shown By
             * @description The column by which activities are summed up and drawn.
             * @default
             */
            shown_by: string;
            /**
             * Pseudotime
             * @default
             */
            pseudotime: string;
            /**
             * Pseudotime Blocks
             * @default []
             */
            pseudotime_blocks: string[];
            /**
             * Time Unit
             * @description Of every time in the results: "min", or "" for times that were given as plain numbers.
             * @default
             */
            time_unit: string;
            /**
             * Columns
             * @description Every sample column, in the sheet's order, and then the groups that no column names.
             * @default []
             */
            columns: components["schemas"]["ColumnAccount"][];
        };
        /** Differential */
        Differential: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "differential";
            /** Description */
            description: string;
            /** Verdict */
            verdict: string;
            /** First Samples */
            first_samples: number;
            /** Second Samples */
            second_samples: number;
            /** Tested */
            tested: number;
            /** Differing */
            differing: number;
            /**
             * Edges
             * @description Smallest p-value first.
             */
            edges: components["schemas"]["DifferingEdge"][];
            /** Notices */
            notices: components["schemas"]["Notice"][];
        };
        /**
         * DifferentialRequest
         * @description Give `other` to compare two runs, or `column`, `first` and `second` to compare two conditions of one.
         */
        DifferentialRequest: {
            /**
             * @default {
             *       "selected": true,
             *       "include": [],
             *       "methods": [],
             *       "min_methods": 0,
             *       "flags": [],
             *       "without": [],
             *       "genes": [],
             *       "role": "either"
             *     }
             */
            filter?: components["schemas"]["EdgeFilter-Input"];
            /**
             * Seed
             * @default 0
             */
            seed?: number;
            /**
             * Whole
             * @description Every row, as a file at `/analyses/{id}/export`, in place of a result with the best 2,000.
             * @default false
             */
            whole?: boolean;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "differential";
            /** Other */
            other?: string | null;
            /**
             * Column
             * @default condition
             */
            column?: string;
            /** First */
            first?: string | null;
            /** Second */
            second?: string | null;
            /**
             * Max Q
             * @default 0.05
             */
            max_q?: number;
        };
        /** DifferingEdge */
        DifferingEdge: {
            /** Regulator */
            regulator: string;
            /** Target */
            target: string;
            /** Regulator Label */
            regulator_label: string;
            /** Target Label */
            target_label: string;
            /** Directed */
            directed: boolean;
            /** First Correlation */
            first_correlation: number;
            /** Second Correlation */
            second_correlation: number;
            /** P Value */
            p_value: number;
            /** Q Value */
            q_value: number;
            /** Differs */
            differs: boolean;
        };
        /** Disk */
        Disk: {
            /** Total */
            total: number;
            /** Free */
            free: number;
            /**
             * Files
             * @description Bytes of uploads, tables and prepared data.
             */
            files: number;
            /**
             * Networks
             * @description Bytes of networks, which are in the database.
             */
            networks: number;
        };
        /** Drawing */
        Drawing: {
            /** Title */
            title: string;
            /** Caption */
            caption: string;
            /**
             * Chosen
             * @description Defaults that it took, such as the `course`.
             */
            chosen: {
                [key: string]: string;
            };
            /**
             * Specification
             * @description Vega-Lite, with its data.
             */
            specification: {
                [key: string]: unknown;
            };
        };
        /** Edge */
        Edge: {
            /**
             * Rank
             * @description 1 is the best of the whole ranking. It also identifies the edge.
             */
            rank: number;
            /** Regulator */
            regulator: string;
            /** Target */
            target: string;
            /** Regulator Label */
            regulator_label: string;
            /** Target Label */
            target_label: string;
            /** Score */
            score: number;
            /** Sign */
            sign: (1 | -1) | null;
            /** Directed */
            directed: boolean;
            /** Selected */
            selected: boolean;
            /** P Value */
            p_value: number | null;
            /** Q Value */
            q_value: number | null;
            /** Stability */
            stability: number | null;
            /**
             * Complex
             * @description The complex as whose member the regulator acts.
             */
            complex: string | null;
            /**
             * Rival
             * @description A gene through which, by the method, the link may run instead.
             */
            rival: string | null;
            /**
             * Support
             * @description What the data say of a known edge.
             */
            support: ("supported" | "contradicted" | "not_seen") | null;
            /**
             * Ranks
             * @description Each member method's rank.
             */
            ranks: {
                [key: string]: number | null;
            };
            /**
             * Flags
             * @description The method's own true-or-false columns.
             */
            flags: {
                [key: string]: boolean;
            };
            /**
             * Values
             * @description The method's other numeric columns.
             */
            values: {
                [key: string]: number | null;
            };
        };
        /** EdgeCard */
        EdgeCard: {
            edge: components["schemas"]["Edge"];
            /** Words */
            words: components["schemas"]["Statement"][];
            complex: components["schemas"]["Complex"] | null;
            scatter: components["schemas"]["Scatter"] | null;
            courses: components["schemas"]["Courses"] | null;
            rival: components["schemas"]["RivalGene"] | null;
            /**
             * Resembles
             * @description For an edge that is not in the prior, the regulator's known targets that its target is most like.
             */
            resembles: components["schemas"]["SimilarTarget"][];
            /**
             * Perturbations
             * @description Where the sign came from them.
             */
            perturbations: components["schemas"]["Perturbation"][];
            /**
             * Contrasts
             * @description In an activity run, the edge in each contrast. Its own numbers are those of the first.
             */
            contrasts: components["schemas"]["ContrastValues"][];
            /** Notices */
            notices: components["schemas"]["Notice"][];
        };
        /**
         * EdgeCounts
         * @description `edges` and `genes` pass the whole filter. The rest are counted with their own condition lifted.
         */
        EdgeCounts: {
            /** Edges */
            edges: number;
            /** Genes */
            genes: number;
            /** Total */
            total: number;
            /** Selected */
            selected: number;
            /** Positive */
            positive: number;
            /** Negative */
            negative: number;
            /** Flags */
            flags: {
                [key: string]: number;
            };
            /** Without */
            without: {
                [key: string]: number;
            };
            /**
             * Unselected
             * @description For each true-or-false column, the edges that naming it in `include` adds to the selected ones.
             */
            unselected: {
                [key: string]: number;
            };
            /** Support */
            support: {
                [key: string]: number;
            };
            /** Methods */
            methods: {
                [key: string]: number;
            };
            /**
             * Agreeing
             * @description The edges on which exactly 0, 1, 2... methods agree.
             */
            agreeing: number[];
            /**
             * Histograms
             * @description For `score`, and for `q_value` and `stability` where the method gives them.
             */
            histograms: {
                [key: string]: components["schemas"]["EdgeHistogram"];
            };
        };
        /**
         * EdgeFilter
         * @description Keeps the edges that meet every condition given.
         */
        "EdgeFilter-Input": {
            /**
             * Selected
             * @description True keeps the network that the method stands behind; false, the rest of the ranking.
             */
            selected?: boolean | null;
            /**
             * Include
             * @description Columns, such as `predicted` or `between_groups`, whose edges count as selected too.
             * @default []
             */
            include?: string[];
            /**
             * Top
             * @description Only this many best edges of the whole ranking.
             */
            top?: number | null;
            /** Min Score */
            min_score?: number | null;
            /** Max Q */
            max_q?: number | null;
            /** Min Stability */
            min_stability?: number | null;
            /** Sign */
            sign?: ("positive" | "negative") | null;
            /**
             * Methods
             * @description Member methods that must each agree.
             * @default []
             */
            methods?: string[];
            /**
             * Min Methods
             * @description How many member methods must agree.
             * @default 0
             */
            min_methods?: number;
            /**
             * Method Top
             * @description A member agrees when it ranks the edge this well. By default, the number of selected edges.
             */
            method_top?: number | null;
            /**
             * Flags
             * @description Columns that must be true, such as `ppi` or `directed`.
             * @default []
             */
            flags?: string[];
            /**
             * Without
             * @description Columns that must be false.
             * @default []
             */
            without?: string[];
            /**
             * Support
             * @description Known edges that the data support, contradict in sign, or do not show.
             */
            support?: ("supported" | "contradicted" | "not_seen") | null;
            /**
             * Genes
             * @default []
             */
            genes?: string[];
            /**
             * Role
             * @description Which end of an edge must be among `genes`. Either end of an undirected edge counts as regulator and target.
             * @default either
             * @enum {string}
             */
            role?: "either" | "both" | "regulator" | "target";
        };
        /**
         * EdgeFilter
         * @description Keeps the edges that meet every condition given.
         */
        "EdgeFilter-Output": {
            /**
             * Selected
             * @description True keeps the network that the method stands behind; false, the rest of the ranking.
             */
            selected: boolean | null;
            /**
             * Include
             * @description Columns, such as `predicted` or `between_groups`, whose edges count as selected too.
             * @default []
             */
            include: string[];
            /**
             * Top
             * @description Only this many best edges of the whole ranking.
             */
            top: number | null;
            /** Min Score */
            min_score: number | null;
            /** Max Q */
            max_q: number | null;
            /** Min Stability */
            min_stability: number | null;
            /** Sign */
            sign: ("positive" | "negative") | null;
            /**
             * Methods
             * @description Member methods that must each agree.
             * @default []
             */
            methods: string[];
            /**
             * Min Methods
             * @description How many member methods must agree.
             * @default 0
             */
            min_methods: number;
            /**
             * Method Top
             * @description A member agrees when it ranks the edge this well. By default, the number of selected edges.
             */
            method_top: number | null;
            /**
             * Flags
             * @description Columns that must be true, such as `ppi` or `directed`.
             * @default []
             */
            flags: string[];
            /**
             * Without
             * @description Columns that must be false.
             * @default []
             */
            without: string[];
            /**
             * Support
             * @description Known edges that the data support, contradict in sign, or do not show.
             */
            support: ("supported" | "contradicted" | "not_seen") | null;
            /**
             * Genes
             * @default []
             */
            genes: string[];
            /**
             * Role
             * @description Which end of an edge must be among `genes`. Either end of an undirected edge counts as regulator and target.
             * @default either
             * @enum {string}
             */
            role: "either" | "both" | "regulator" | "target";
        };
        /** EdgeGroup */
        EdgeGroup: {
            /** Total */
            total: number;
            /**
             * Edges
             * @description The best 50.
             */
            edges: components["schemas"]["Edge"][];
        };
        /** EdgeHistogram */
        EdgeHistogram: {
            /**
             * Bounds
             * @description One more than there are counts.
             */
            bounds: number[];
            /** Counts */
            counts: number[];
        };
        /** Enriched */
        Enriched: {
            /**
             * Group
             * @description A module's number, a regulator's id, or "list".
             */
            group: string;
            /** Group Label */
            group_label: string;
            /** Gene Set */
            gene_set: string;
            /** Overlap */
            overlap: number;
            /** Group Size */
            group_size: number;
            /** Set Size */
            set_size: number;
            /** Fold */
            fold: number;
            /** P Value */
            p_value: number;
            /** Q Value */
            q_value: number;
            /**
             * Genes
             * @description The overlap, or its first 200 genes.
             */
            genes: components["schemas"]["GeneName"][];
        };
        /** Enrichment */
        Enrichment: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "enrichment";
            scope: components["schemas"]["AnalysedEdges"];
            /**
             * Background
             * @description Every analysed gene, whether or not it has an edge.
             */
            background: number;
            /** Groups */
            groups: number;
            /** Sets */
            sets: number;
            /**
             * Significant
             * @description Overlaps with a q-value of at most 0.05, over all groups and sets.
             */
            significant: number;
            /** Rows */
            rows: components["schemas"]["Enriched"][];
            /** Notices */
            notices: components["schemas"]["Notice"][];
        };
        /** EnrichmentRequest */
        EnrichmentRequest: {
            /**
             * @default {
             *       "selected": true,
             *       "include": [],
             *       "methods": [],
             *       "min_methods": 0,
             *       "flags": [],
             *       "without": [],
             *       "genes": [],
             *       "role": "either"
             *     }
             */
            filter?: components["schemas"]["EdgeFilter-Input"];
            /**
             * Seed
             * @default 0
             */
            seed?: number;
            /**
             * Whole
             * @description Every row, as a file at `/analyses/{id}/export`, in place of a result with the best 2,000.
             * @default false
             */
            whole?: boolean;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "enrichment";
            /**
             * Gene Sets
             * @description The id of an uploaded GMT file.
             */
            gene_sets: string;
            /**
             * Of
             * @description The groups to test: each module, each regulator's targets, or the list in `genes`.
             * @default modules
             * @enum {string}
             */
            of?: "modules" | "targets" | "genes";
            /**
             * Genes
             * @default []
             */
            genes?: string[];
            /**
             * Resolution
             * @description Of the modules.
             * @default 1
             */
            resolution?: number;
            /**
             * Min Size
             * @description Smaller groups and sets, counting analysed genes only, are not tested.
             * @default 3
             */
            min_size?: number;
            /**
             * Max Q
             * @default 1
             */
            max_q?: number;
        };
        /** Estimate */
        Estimate: {
            /**
             * Seconds
             * @description On one worker, once the run has started.
             */
            seconds: number;
            /**
             * Memory
             * @description Peak bytes.
             */
            memory: number;
            /** Memory Limit */
            memory_limit: number;
        };
        /** Evaluation */
        Evaluation: {
            /**
             * Aupr
             * @description Average precision.
             */
            aupr: number;
            /** Auroc */
            auroc: number;
            /**
             * Early Precision
             * @description The precision of as many best pairs as there are known edges.
             */
            early_precision: number;
            /**
             * Chance
             * @description The AUPR and early precision of a random ranking. Its AUROC is 0.5.
             */
            chance: number;
            scored: components["schemas"]["ScoredPairs"];
            /** @description The same ranking, scored by the rule that was not chosen. */
            other_rule: components["schemas"]["Accuracy"];
            /** @description The selected edges that lie among the scored pairs, if any do. */
            selected: components["schemas"]["Selection"] | null;
            /** Members */
            members: components["schemas"]["MemberAccuracy"][];
            curves: components["schemas"]["Curves"];
            /** Notices */
            notices: components["schemas"]["Notice"][];
        };
        /** Example */
        Example: {
            /** Name */
            name: string;
            /** Description */
            description: string;
        };
        /**
         * ExportRequest
         * @description A view that need not have been saved.
         */
        ExportRequest: {
            /**
             * @default {
             *       "include": [],
             *       "methods": [],
             *       "min_methods": 0,
             *       "flags": [],
             *       "without": [],
             *       "genes": [],
             *       "role": "either"
             *     }
             */
            filter?: components["schemas"]["EdgeFilter-Input"];
            /**
             * Genes
             * @description The genes that are drawn. Without any, those that have a position, or else all.
             * @default []
             */
            genes?: string[];
            /**
             * Hidden
             * @default []
             */
            hidden?: string[];
            /**
             * Positions
             * @default {}
             */
            positions?: {
                [key: string]: [
                    number,
                    number
                ];
            };
            /**
             * Colours
             * @description The genes' colours in a report. Without any, they go by role.
             * @default {}
             */
            colours?: {
                [key: string]: string;
            };
            /**
             * Colour Key
             * @description What those colours mean.
             * @default []
             */
            colour_key?: [
                string,
                string
            ][];
            /**
             * Style
             * @description Whatever else the client wants back, such as the layout and the colouring.
             * @default {}
             */
            style?: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            /**
             * Format
             * @default tsv
             * @enum {string}
             */
            format?: "tsv" | "graphml" | "sif" | "cx2" | "cyjs" | "xlsx" | "gmt";
            /**
             * Ranks
             * @description Exactly these edges, in place of those that the filter leaves among the genes.
             */
            ranks?: number[] | null;
            /** @description Values to write with the genes, such as fold changes. */
            values?: components["schemas"]["OwnValues-Input"] | null;
        };
        /**
         * FactorRecord
         * @description Something that relates the samples.
         */
        FactorRecord: {
            /**
             * Name
             * @description A sample column, two of them joined by " with ", `names` or `data`.
             */
            name: string;
            /**
             * Origin
             * @enum {string}
             */
            origin: "column" | "names" | "data";
            /**
             * Groups
             * @description None for a measurement, such as age.
             */
            groups: number | null;
        };
        /** FirstPassword */
        FirstPassword: {
            /**
             * Password
             * Format: password
             * @description At least 10 characters.
             */
            password: string;
        };
        /** FirstRows */
        FirstRows: {
            /** Columns */
            columns: string[];
            /** Rows */
            rows: string[][];
        };
        /** Fitted */
        Fitted: {
            /** Bins */
            bins?: number;
            /** Max Order */
            max_order?: number;
            /** Penalty */
            penalty?: number;
            /** Raised */
            raised?: boolean;
            /** Nonzero Pairs */
            nonzero_pairs?: number;
            /** Last Change */
            last_change?: number;
            /** Shrinkage */
            shrinkage?: number;
            /** Analytic Shrinkage */
            analytic_shrinkage?: number;
            /** Unshrunk Test */
            unshrunk_test?: boolean;
            /** Resamples */
            resamples?: number;
            /** Resampled Units */
            resampled_units?: string;
            /** Samples Used */
            samples_used?: number;
            /** Effective Samples */
            effective_samples?: number;
            /** Best Graph Edges */
            best_graph_edges?: number;
            /** Log Odds Cutoff */
            log_odds_cutoff?: number | null;
            /** Splines */
            splines?: number;
            /** Ppi Strength */
            ppi_strength?: number;
            /** Prior Strength */
            prior_strength?: number;
            /** Groups */
            groups?: {
                [key: string]: components["schemas"]["GroupFit"];
            };
            comparison?: components["schemas"]["InteractionEffect"];
            /** Series */
            series?: number;
            /** Transitions */
            transitions?: number;
            /** Interval */
            interval?: number;
            /** Switch Time */
            switch_time?: number | null;
            /** State Genes */
            state_genes?: number;
            /** Shuffles */
            shuffles?: number;
            /** Iterations */
            iterations?: number;
            /** Converged */
            converged?: boolean;
            /** Held Out Error */
            held_out_error?: number | null;
            /** Baseline Error */
            baseline_error?: number | null;
            /** Process Noise */
            process_noise?: number;
            /** Measurement Noise */
            measurement_noise?: number;
            /** Members */
            members?: string[];
            /** Weights */
            weights?: {
                [key: string]: number;
            };
            /** Programme Size */
            programme_size?: number;
            /** Regulator Enrichment */
            regulator_enrichment?: number;
            /** Directness */
            directness?: number;
            /** Regulator Noise */
            regulator_noise?: number;
            /** Simultaneity */
            simultaneity?: number;
            /** Lagged */
            lagged?: boolean;
            /** Recipe */
            recipe?: {
                [key: string]: unknown;
            };
            /** Delay Tested */
            delay_tested?: boolean;
            /** Statespace Tested */
            statespace_tested?: boolean;
            /** Perturbations Tested */
            perturbations_tested?: boolean;
            /** Known Edges */
            known_edges?: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            /** Evidence */
            evidence?: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            /** Rule */
            rule?: string;
            /** Sources */
            sources?: string[];
            /** Pairs */
            pairs?: number;
            /** Covariance */
            covariance?: number;
            /**
             * Unit
             * @enum {string}
             */
            unit?: "samples" | "cells" | "signatures";
            /** Contrasts */
            contrasts?: {
                [key: string]: components["schemas"]["JsonValue"];
            }[];
            /** Leading Contrast */
            leading_contrast?: string;
            /** Selected Regulators */
            selected_regulators?: number;
            /** Libraries */
            libraries?: {
                [key: string]: string;
            };
            /** Allowed For */
            allowed_for?: string[];
            /** Collections */
            collections?: {
                [key: string]: number;
            };
            /** Selected Pathways */
            selected_pathways?: number;
            /** Group Column */
            group_column?: string | null;
            /** Embedding */
            embedding?: string | null;
            /** Timed */
            timed?: boolean;
            /** Time Unit */
            time_unit?: string;
            /** Pseudotime */
            pseudotime?: string;
            /** Pseudotime Blocks */
            pseudotime_blocks?: string[];
            /** Donor */
            donor?: string;
            /** Averaged */
            averaged?: string;
            /** Explained Away */
            explained_away?: {
                [key: string]: string[];
            };
            /**
             * Summed
             * @enum {string}
             */
            summed?: "counts" | "recovered counts" | "values";
            /** Program */
            program?: string;
            /** Gene List */
            gene_list?: string;
            /** Learned Regulons */
            learned_regulons?: boolean;
            /** @description In a consensus, what that member found; likewise `statespace`. */
            bayes?: components["schemas"]["Fitted"];
            statespace?: components["schemas"]["Fitted"];
        } & {
            [key: string]: unknown;
        };
        /**
         * Gene
         * @description Degrees are in the filtered network. Only `degree` counts undirected edges.
         */
        Gene: {
            /** Id */
            id: string;
            /**
             * Label
             * @description The symbol where one is known, otherwise the id.
             */
            label: string;
            /** Is Regulator */
            is_regulator: boolean;
            /** Degree */
            degree: number;
            /** Out Degree */
            out_degree: number;
            /** In Degree */
            in_degree: number;
        };
        /** GeneCard */
        GeneCard: {
            gene: components["schemas"]["Gene"];
            /** Aliases */
            aliases: string[];
            expression: components["schemas"]["GeneValues"] | null;
            courses: components["schemas"]["Courses"] | null;
            regulators: components["schemas"]["EdgeGroup"];
            targets: components["schemas"]["EdgeGroup"];
            /** @description Edges of unknown direction. */
            partners: components["schemas"]["EdgeGroup"];
            /** Complexes */
            complexes: components["schemas"]["Complex"][];
            /** Notices */
            notices: components["schemas"]["Notice"][];
        };
        /**
         * GeneColumn
         * @description One value for each of the table's `genes`, in `numbers` or in `labels`.
         */
        "GeneColumn-Input": {
            /** Name */
            name: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "number" | "text";
            /** Numbers */
            numbers?: (number | null)[] | null;
            /** Labels */
            labels?: string[] | null;
        };
        /**
         * GeneColumn
         * @description One value for each of the table's `genes`, in `numbers` or in `labels`.
         */
        "GeneColumn-Output": {
            /** Name */
            name: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "number" | "text";
            /** Numbers */
            numbers: (number | null)[] | null;
            /** Labels */
            labels: string[] | null;
        };
        /** GeneName */
        GeneName: {
            /** Id */
            id: string;
            /**
             * Label
             * @description The symbol where one is known, otherwise the id.
             */
            label: string;
        };
        /** GenePath */
        GenePath: {
            /** Genes */
            genes: string[];
            /**
             * Edges
             * @description The rank of the edge at each step.
             */
            edges: number[];
        };
        /** GeneTrajectory */
        GeneTrajectory: {
            /** Gene */
            gene: string;
            /** Label */
            label: string;
            /** Curves */
            curves: components["schemas"]["SeriesCurve"][];
        };
        /** GeneValues */
        GeneValues: {
            /** Samples */
            samples: string[];
            /** Annotations */
            annotations: {
                [key: string]: string[];
            };
            /**
             * Total
             * @description More than there are `samples` when they were thinned for drawing.
             */
            total: number;
            /** Values */
            values: (number | null)[];
            /** Mean */
            mean: number;
            /** Deviation */
            deviation: number;
        };
        /** GroupFit */
        GroupFit: {
            /** Genes */
            genes: number;
            /** Selected */
            selected: number;
        } & {
            [key: string]: unknown;
        };
        /** GroupWeight */
        GroupWeight: {
            /**
             * Levels
             * @description A label for each of the model's factors.
             */
            levels: string[];
            /** Weight */
            weight: number;
        };
        /** Health */
        Health: {
            /**
             * Status
             * @default ok
             * @constant
             */
            status: "ok";
            /**
             * Version
             * @default 0.3.0
             */
            version: string;
            /**
             * Auth
             * @enum {string}
             */
            auth: "local" | "accounts";
        };
        /** Heatmap */
        Heatmap: {
            /** Genes */
            genes: components["schemas"]["GeneName"][];
            /** Columns */
            columns: string[];
            /**
             * Groups
             * @description Each column's value in `group_by`.
             */
            groups: string[] | null;
            /**
             * Values
             * @description A row a gene, in standard deviations from its mean.
             */
            values: number[][];
            /** Notices */
            notices: components["schemas"]["Notice"][];
        };
        /** HeatmapRequest */
        HeatmapRequest: {
            /** Genes */
            genes: string[];
            /**
             * Group By
             * @description A sample column whose values are kept together.
             */
            group_by?: string | null;
        };
        /** HistogramPlot */
        HistogramPlot: {
            /**
             * Width
             * @default 680
             */
            width?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            figure: "values_as_read" | "prepared_values";
            histogram: components["schemas"]["ValueHistogram"];
        };
        /** Hit */
        Hit: {
            /** Id */
            id: string;
            /**
             * Label
             * @description The symbol where one is known, otherwise the id.
             */
            label: string;
            /**
             * Matched
             * @description The id, symbol or alias that holds the text.
             */
            matched: string;
            /** Is Regulator */
            is_regulator: boolean;
        };
        /** InputFile */
        InputFile: {
            /** Role */
            role: string;
            /** Name */
            name: string;
            /** Sha256 */
            sha256: string;
            /**
             * Options
             * @description The reading options that the user set.
             * @default {}
             */
            options: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            resource: components["schemas"]["ResourceUse"] | null;
        };
        /** InputRole */
        InputRole: {
            /** Name */
            name: string;
            /**
             * Kind
             * @description The kind of file that it takes.
             */
            kind: string;
            /** Title */
            title: string;
            /** Help */
            help: string;
            /**
             * Several
             * @description It takes any number of files.
             * @default false
             */
            several: boolean;
            /**
             * Goals
             * @default [
             *       "infer",
             *       "activity"
             *     ]
             */
            goals: ("infer" | "activity")[];
            /**
             * Reading Flags
             * @description The reading options that on the command line concern this input, and not the matrix.
             * @default []
             */
            reading_flags: string[];
            /**
             * Activity Kinds
             * @description Further kinds of file that it takes for regulator activity. The content decides.
             * @default []
             */
            activity_kinds: string[];
        };
        /**
         * InteractionEffect
         * @description The edges of the networks from expression, from interactions and from both, and those gained and lost.
         */
        InteractionEffect: {
            /** Expression Only */
            expression_only: number;
            /** Ppi Only */
            ppi_only: number;
            /** Both */
            both: number;
            /** Gained */
            gained: number;
            /** Lost */
            lost: number;
        } & {
            [key: string]: unknown;
        };
        /** Invitation */
        Invitation: {
            user: components["schemas"]["Account"];
            /**
             * Secret
             * @description Shown only now. It sets the user's password once, within 7 days.
             */
            secret: string;
            /**
             * Path
             * @description The page to send, after the server's address.
             */
            path: string;
        };
        JsonValue: unknown;
        /** Labelling */
        Labelling: {
            /** Name */
            name?: string | null;
            /**
             * Project
             * @description Move it to this project. Only an owner of the project that it is in may do so.
             */
            project?: string | null;
            /**
             * With Files
             * @description For a run or its network: copy the files that it read into its project, so that members can clone it.
             * @default false
             */
            with_files?: boolean;
            /** Tags */
            tags?: string[] | null;
        };
        /**
         * Layout
         * @description What the reader understood of an expression file.
         */
        Layout: {
            /** Format */
            format: string;
            /**
             * Orientation
             * @default genes_in_rows
             * @enum {string}
             */
            orientation: "genes_in_rows" | "samples_in_rows";
            /**
             * Orientation Certain
             * @description False when neither the format, the names nor the user settled it, so that other files may.
             * @default true
             */
            orientation_certain: boolean;
            /**
             * Id Column
             * @default gene
             */
            id_column: string;
            /**
             * Set Aside
             * @description Columns and rows that are not data.
             * @default []
             */
            set_aside: string[];
            /**
             * Single Cell
             * @default false
             */
            single_cell: boolean;
        };
        /** LibrariesPlot */
        LibrariesPlot: {
            /**
             * Width
             * @default 680
             */
            width?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            figure: "depth" | "genes_detected";
            /** Samples */
            samples: components["schemas"]["MeasuredSample"][];
            /**
             * Order
             * @description Of the groups. By default, by size or name.
             */
            order?: string[];
        };
        /** LinkView */
        LinkView: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Maker
             * @description The name of the user who made it.
             */
            maker: string;
            /**
             * State
             * @description A link ends for good when its maker is disabled, or can no longer edit the network.
             * @enum {string}
             */
            state: "live" | "expired" | "ended";
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Expires At */
            expires_at: string | null;
        };
        /** LoadedExample */
        LoadedExample: {
            /**
             * Datasets
             * @description `reference` is the network that the data was simulated from, where there is one.
             */
            datasets: {
                [key: string]: components["schemas"]["DatasetView"];
            };
            /** @description Ready for `POST /runs`. */
            request: components["schemas"]["RunRequest-Output"];
        };
        /** Login */
        Login: {
            /** Name */
            name: string;
            /**
             * Password
             * Format: password
             */
            password: string;
        };
        /** MatchedList */
        MatchedList: {
            /** Genes */
            genes: components["schemas"]["GeneName"][];
            /** Removed */
            removed: components["schemas"]["RemovedGene"][];
            /** Missing */
            missing: string[];
            /** Notices */
            notices: components["schemas"]["Notice"][];
        };
        /** MatchedTable */
        MatchedTable: {
            /** Genes */
            genes: string[];
            /** Columns */
            columns: components["schemas"]["GeneColumn-Output"][];
            match: components["schemas"]["NameMatch"];
            /** Notices */
            notices: components["schemas"]["Notice"][];
        };
        /** MeasuredSample */
        MeasuredSample: {
            /** Name */
            name: string;
            /** Group */
            group: string;
            /** Value */
            value: number;
            /** Flags */
            flags: string;
        };
        /** MemberAccuracy */
        MemberAccuracy: {
            /**
             * Aupr
             * @description Average precision.
             */
            aupr: number;
            /** Auroc */
            auroc: number;
            /**
             * Early Precision
             * @description The precision of as many best pairs as there are known edges.
             */
            early_precision: number;
            /** Method */
            method: string;
            curves: components["schemas"]["Curves"];
        };
        /** MemberView */
        MemberView: {
            /**
             * User
             * @description The user's name.
             */
            user: string;
            /**
             * Role
             * @description A viewer reads. An editor also adds, changes, deletes and makes read-only links. An owner also manages the
             *     members, moves things out of the project and deletes it.
             * @enum {string}
             */
            role: "viewer" | "editor" | "owner";
            /** User Id */
            user_id: string;
            /** Disabled */
            disabled: boolean;
        };
        /** Membership */
        Membership: {
            /**
             * User
             * @description The user's name.
             */
            user: string;
            /**
             * Role
             * @description A viewer reads. An editor also adds, changes, deletes and makes read-only links. An owner also manages the
             *     members, moves things out of the project and deletes it.
             * @enum {string}
             */
            role: "viewer" | "editor" | "owner";
        };
        /** Method */
        Method: {
            /** Name */
            name: string;
            /** Title */
            title: string;
            /** Summary */
            summary: string;
            /** Citations */
            citations: string[];
            /** Needs */
            needs: "time" | null;
            /**
             * Settings
             * @description The JSON schema of its settings.
             */
            settings: {
                [key: string]: components["schemas"]["JsonValue"];
            };
        };
        /** MethodCurves */
        MethodCurves: {
            /** Method */
            method: string;
            curves: components["schemas"]["Curves"];
        };
        /** Methods */
        Methods: {
            /** Default */
            default: string;
            /** Methods */
            methods: components["schemas"]["Method"][];
            /** @description Scoring the activity of regulators, which a run asks for as it would for a method. */
            activity: components["schemas"]["Method"];
            /**
             * Inputs
             * @description The files that a run can take, each under the name of its field in a request.
             */
            inputs: components["schemas"]["InputRole"][];
            /**
             * Preparation
             * @description The JSON schema of the preparation settings.
             */
            preparation: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            /**
             * Reading
             * @description The JSON schema of the reading options.
             */
            reading: {
                [key: string]: components["schemas"]["JsonValue"];
            };
        };
        /** MethodsText */
        MethodsText: {
            /** Paragraph */
            paragraph: string;
            /** Citations */
            citations: string[];
            /**
             * Command
             * @description Empty when no command can repeat the network.
             */
            command: string;
        };
        /**
         * ModelSpec
         * @description A linear model, which several contrasts may share.
         */
        ModelSpec: {
            /**
             * Factors
             * @description The columns whose combinations are the groups.
             * @default []
             */
            factors: string[];
            /**
             * Slope
             * @description A column of numbers that has a slope in each group.
             * @default
             */
            slope: string;
            /**
             * Where
             * @description Only the samples with one of these labels in each of these columns are used.
             * @default {}
             */
            where: {
                [key: string]: string[];
            };
            /**
             * Only Compared
             * @description Whether the groups outside its contrasts are left out. Otherwise they add to the estimate of the variance.
             * @default false
             */
            only_compared: boolean;
            /**
             * Replicate
             * @description Samples of one group that share a label in this column are one replicate.
             * @default
             */
            replicate: string;
            /**
             * Blocks
             * @default []
             */
            blocks: string[];
            /**
             * Covariates
             * @default []
             */
            covariates: string[];
            /**
             * Interactions
             * @description Further terms to adjust for. A column in them is numbers if it is among the covariates.
             * @default []
             */
            interactions: string[][];
            /**
             * Tracking
             * @description The blocks and covariates that differ between the compared groups, and so may explain a regulator away.
             * @default []
             */
            tracking: string[];
            /**
             * Screen
             * @description Whether its groups are the guides of a pooled screen. A replicate then counts by its number of cells, and one is
             *     enough for a guide if the controls have several.
             * @default false
             */
            screen: boolean;
            /**
             * Untested
             * @description Why its contrasts are ranked with no error rate, if that is so whatever the number of replicates.
             * @default
             */
            untested: string;
            /**
             * Formula
             * @description The same model as R would write it. It is only shown.
             * @default
             */
            formula: string;
        };
        /** Module */
        Module: {
            /** Number */
            number: number;
            /**
             * Genes
             * @description Best connected first.
             */
            genes: string[];
            /**
             * Labels
             * @description Their symbols, where known.
             * @default []
             */
            labels: string[];
            /** Edges */
            edges: number;
            /** Hubs */
            hubs: components["schemas"]["GeneName"][];
        };
        /** Modules */
        Modules: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "modules";
            scope: components["schemas"]["AnalysedEdges"];
            /**
             * Modules
             * @description Largest first, numbered from 1.
             */
            modules: components["schemas"]["Module"][];
            /** Modularity */
            modularity: number;
            /**
             * Unassigned
             * @description Connected genes in groups smaller than `min_size`.
             */
            unassigned: number;
        };
        /** ModulesRequest */
        ModulesRequest: {
            /**
             * @default {
             *       "selected": true,
             *       "include": [],
             *       "methods": [],
             *       "min_methods": 0,
             *       "flags": [],
             *       "without": [],
             *       "genes": [],
             *       "role": "either"
             *     }
             */
            filter?: components["schemas"]["EdgeFilter-Input"];
            /**
             * Seed
             * @default 0
             */
            seed?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "modules";
            /**
             * Resolution
             * @description Higher gives more and smaller modules.
             * @default 1
             */
            resolution?: number;
            /**
             * Min Size
             * @default 3
             */
            min_size?: number;
        };
        /** Motif */
        Motif: {
            /**
             * Name
             * @enum {string}
             */
            name: "feed-forward loop" | "bi-fan";
            /**
             * Count
             * @description Occurrences, whatever other edges join their genes.
             */
            count: number;
            /** Expected */
            expected: number;
            /** Deviation */
            deviation: number;
            /** Z Score */
            z_score: number | null;
            /**
             * P Value
             * @description How often a random graph has at least as many. It cannot fall below 1 / (random graphs + 1).
             */
            p_value: number;
            /**
             * Examples
             * @description A loop is (regulator, intermediate, target). A bi-fan is two regulators, then two targets.
             */
            examples: components["schemas"]["GeneName"][][];
        };
        /** Motifs */
        Motifs: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "motifs";
            scope: components["schemas"]["AnalysedEdges"];
            /** Motifs */
            motifs: components["schemas"]["Motif"][];
            /** Random Graphs */
            random_graphs: number;
            /** Notices */
            notices: components["schemas"]["Notice"][];
        };
        /** MotifsRequest */
        MotifsRequest: {
            /**
             * @default {
             *       "selected": true,
             *       "include": [],
             *       "methods": [],
             *       "min_methods": 0,
             *       "flags": [],
             *       "without": [],
             *       "genes": [],
             *       "role": "either"
             *     }
             */
            filter?: components["schemas"]["EdgeFilter-Input"];
            /**
             * Seed
             * @default 0
             */
            seed?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "motifs";
            /**
             * Random Graphs
             * @default 100
             */
            random_graphs?: number;
        };
        /**
         * NameMatch
         * @description How the names in another file were matched to the matrix.
         */
        NameMatch: {
            /** Role */
            role: string;
            /** Total */
            total: number;
            /** Matched */
            matched: number;
            /** Rule */
            rule: string;
            /**
             * Misses
             * @description The first few names that matched nothing.
             */
            misses: string[];
            /**
             * Name
             * @description Which prior, library of evidence or collection of gene sets this is.
             * @default
             */
            name: string;
        };
        /** NetworkDetail */
        NetworkDetail: {
            record: components["schemas"]["Record"];
            /** Has Expression */
            has_expression: boolean;
            /** Has Time */
            has_time: boolean;
            /**
             * Has Dynamics
             * @description Whether a state-space model was fitted, which gives smoothed trajectories and what-if predictions.
             */
            has_dynamics: boolean;
            /**
             * Sample Columns
             * @description The sample columns, each with its values if it has few.
             */
            sample_columns: {
                [key: string]: string[];
            };
            /**
             * Conditions
             * @description The columns in which two values or more have enough samples to compare, with those values, largest first.
             */
            conditions: {
                [key: string]: components["schemas"]["Condition"][];
            };
            /**
             * Between Groups
             * @description The edges that hold between groups of samples, but not within them.
             */
            between_groups: number;
            /** Has Cut Off */
            has_cut_off: boolean;
            /** Has Fold Changes */
            has_fold_changes: boolean;
            /**
             * Fold Changes
             * @description The columns that `/fold-changes` has.
             */
            fold_changes: string[];
            /** Flags */
            flags: string[];
            /** Methods */
            methods: string[];
            /** Method Top */
            method_top: number;
            /** @description The selected and predicted edges or, where there are none, the best ones below the cut-off. */
            filter: components["schemas"]["EdgeFilter-Output"];
            /** Ladder */
            ladder: components["schemas"]["Rung"][];
            /** Top Regulators */
            top_regulators: components["schemas"]["Regulator"][];
            opening: components["schemas"]["Subgraph"];
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Project */
            project: string;
            /**
             * Run
             * @description None for a network that was uploaded or combined.
             */
            run: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** May Edit */
            may_edit: boolean;
        };
        /** NetworkEntry */
        NetworkEntry: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Project */
            project: string;
            /**
             * Run
             * @description None for a network that was imported or combined.
             */
            run: string | null;
            /** Edges */
            edges: number;
            /** Selected */
            selected: number;
            verdict: components["schemas"]["Verdict"];
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /** NewLink */
        NewLink: {
            /**
             * Name
             * @description Whom it is for, so that you can tell your links apart. Its readers never see this.
             * @default Link
             */
            name?: string;
            /**
             * Days
             * @description How long it lasts. By default, until it is revoked.
             */
            days?: number | null;
            /** @description The view that it opens on, which no other link shows. */
            view?: components["schemas"]["ViewState-Input"] | null;
            /**
             * Views
             * @description Saved views that its readers may also open, with their names and values as they are now. By default, none.
             */
            views?: string[];
        };
        /** NewOwner */
        NewOwner: {
            /**
             * User
             * @description The user's name.
             */
            user: string;
        };
        /** NewProject */
        NewProject: {
            /** Name */
            name: string;
            /**
             * Description
             * @default
             */
            description?: string;
        };
        /** NewToken */
        NewToken: {
            /** Name */
            name: string;
            /**
             * Days
             * @description How long it lasts. By default, until it is revoked.
             */
            days?: number | null;
        };
        /** NewUser */
        NewUser: {
            /** Name */
            name: string;
            /**
             * Is Admin
             * @default false
             */
            is_admin?: boolean;
        };
        /**
         * Notice
         * @description Something the user should know, under a code that stays the same between releases.
         */
        Notice: {
            /** Code */
            code: string;
            /** Message */
            message: string;
            /**
             * Level
             * @default info
             * @enum {string}
             */
            level: "info" | "warning";
        };
        /** Overview */
        Overview: {
            /**
             * Genes
             * @description Those with values. The study of an activity run also has empty rows, for regulators that are not measured.
             */
            genes: number;
            /** Samples */
            samples: number;
            /** Regulators */
            regulators: number;
            /** Interactions */
            interactions: number | null;
            /**
             * Scale
             * @description counts, abundances, logged, z_scaled or other.
             */
            scale: string;
            /** Steps */
            steps: components["schemas"]["Step"][];
            /** Matches */
            matches: components["schemas"]["NameMatch"][];
            /** Notices */
            notices: components["schemas"]["Notice"][];
            before: components["schemas"]["ValueHistogram"];
            after: components["schemas"]["ValueHistogram"];
            /** Variance Explained */
            variance_explained: number[];
            /**
             * Shown Samples
             * @description Every sample, or an even choice of 2,000.
             */
            shown_samples: components["schemas"]["SampleView"][];
            /**
             * Levels
             * @description The number of samples with each value, for the sample columns that have at most 200 values.
             */
            levels: {
                [key: string]: {
                    [key: string]: number;
                };
            };
            /** @description How the samples were understood. Its columns are left empty, since `shown_samples` has them. */
            design: components["schemas"]["DesignRecord"];
            /** Series */
            series: number;
            /** Transitions */
            transitions: number;
            /** Time Unit */
            time_unit: string;
        };
        /**
         * OwnValues
         * @description A user's own values for genes, such as fold changes.
         */
        "OwnValues-Input": {
            /** Genes */
            genes: string[];
            /** Columns */
            columns: components["schemas"]["GeneColumn-Input"][];
        };
        /**
         * OwnValues
         * @description A user's own values for genes, such as fold changes.
         */
        "OwnValues-Output": {
            /** Genes */
            genes: string[];
            /** Columns */
            columns: components["schemas"]["GeneColumn-Output"][];
        };
        /** OwnerlessProject */
        OwnerlessProject: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Members */
            members: components["schemas"]["MemberView"][];
        };
        /** Page[Account] */
        Page_Account_: {
            /** Items */
            items: components["schemas"]["Account"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[DatasetView] */
        Page_DatasetView_: {
            /** Items */
            items: components["schemas"]["DatasetView"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[Edge] */
        Page_Edge_: {
            /** Items */
            items: components["schemas"]["Edge"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[Gene] */
        Page_Gene_: {
            /** Items */
            items: components["schemas"]["Gene"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[LinkView] */
        Page_LinkView_: {
            /** Items */
            items: components["schemas"]["LinkView"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[NetworkEntry] */
        Page_NetworkEntry_: {
            /** Items */
            items: components["schemas"]["NetworkEntry"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[OwnerlessProject] */
        Page_OwnerlessProject_: {
            /** Items */
            items: components["schemas"]["OwnerlessProject"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[ProjectView] */
        Page_ProjectView_: {
            /** Items */
            items: components["schemas"]["ProjectView"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[RunView] */
        Page_RunView_: {
            /** Items */
            items: components["schemas"]["RunView"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[TokenView] */
        Page_TokenView_: {
            /** Items */
            items: components["schemas"]["TokenView"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[ViewEntry] */
        Page_ViewEntry_: {
            /** Items */
            items: components["schemas"]["ViewEntry"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[dict[str, JsonValue]] */
        Page_dict_str__JsonValue__: {
            /** Items */
            items: {
                [key: string]: components["schemas"]["JsonValue"];
            }[];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** PasswordChange */
        PasswordChange: {
            /**
             * Password
             * Format: password
             * @description At least 10 characters.
             */
            password: string;
            /**
             * Current
             * Format: password
             */
            current: string;
        };
        /** Pasted */
        Pasted: {
            /**
             * Kind
             * @description Recognised from the content when not given.
             */
            kind?: ("expression" | "ppi" | "samples" | "regulators" | "id_map" | "reference" | "gene_sets" | "gene_table" | "edges" | "prior" | "evidence" | "orthologs" | "down_genes" | "background" | "motifs" | "sequences" | "annotation" | "peaks") | null;
            /** Name */
            name?: string | null;
            /** Project */
            project?: string | null;
            /**
             * Text
             * @description A list of genes, or any other small table.
             */
            text: string;
            /**
             * @default {
             *       "set_aside": [],
             *       "keep": [],
             *       "pair_columns": [],
             *       "physical_only": true
             *     }
             */
            options?: components["schemas"]["ReadOptions-Input"];
        };
        /** PastedList */
        PastedList: {
            /** Text */
            text: string;
        };
        /**
         * PathStep
         * @description A link of the fitted dynamics, on the way from the clamped gene to one that responds.
         */
        PathStep: {
            /** Gene */
            gene: string;
            /**
             * Label
             * @description With `gene`, where the link ends. It starts at the previous step's gene, or at the clamped one.
             */
            label: string;
            /**
             * Effect
             * @description The change in this gene over a typical interval for each unit of the previous, both in standard deviations.
             */
            effect: number;
            /**
             * Selected
             * @description The link is a selected edge of the network.
             */
            selected: boolean;
        };
        /** Paths */
        Paths: {
            /**
             * Paths
             * @description Shortest paths, those that leave by stronger edges first.
             */
            paths: components["schemas"]["GenePath"][];
            subgraph: components["schemas"]["Subgraph"];
            /** Notices */
            notices: components["schemas"]["Notice"][];
        };
        /**
         * Perturbation
         * @description An experiment in which the edge's regulator alone was deleted or overexpressed.
         */
        Perturbation: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "deleted" | "overexpressed";
            /** Samples */
            samples: string[];
            /** Controls */
            controls: number;
            /**
             * Change
             * @description The target's mean prepared value in `samples`, less that in the controls.
             */
            change: number;
        };
        /** PlacedSample */
        PlacedSample: {
            /** Name */
            name: string;
            /** X */
            x: number;
            /** Y */
            y: number;
            /** Group */
            group: string;
            /** Flagged */
            flagged: boolean;
        };
        /** PredictedResponse */
        PredictedResponse: {
            /** Gene */
            gene: string;
            /** Label */
            label: string;
            /** Unclamped */
            unclamped: number[];
            /** Clamped */
            clamped: number[];
            /** Lower */
            lower: number[];
            /**
             * Upper
             * @description With `lower`, the 95% band of `clamped` over replays with redrawn weights, in which an unselected link may be
             *     absent. It takes the model's form as right.
             */
            upper: number[];
            /**
             * Change
             * @description The largest difference between `clamped` and `unclamped`, in standard deviations of the gene.
             */
            change: number;
            /** Change Lower */
            change_lower: number;
            /**
             * Change Upper
             * @description With `change_lower`, the band at the time of that difference.
             */
            change_upper: number;
            /**
             * Path
             * @description The route that carries most of the response. It ends at this gene.
             */
            path: components["schemas"]["PathStep"][];
            /**
             * Supported
             * @description Every step of the path is a selected edge.
             */
            supported: boolean;
            /**
             * Direct
             * @description The clamped gene acts on this one directly in the model.
             */
            direct: boolean;
            /**
             * Selected
             * @description The network has a selected edge between them in that direction.
             */
            selected: boolean;
        };
        /** Prediction */
        Prediction: {
            /**
             * Label
             * @default Predicted by the fitted model, not measured.
             */
            label: string;
            /** Gene */
            gene: string;
            /** Gene Label */
            gene_label: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "knockout" | "overexpression";
            /** Level */
            level: number;
            /** Series */
            series: string;
            /**
             * All Series
             * @description Those that can be replayed.
             */
            all_series: string[];
            /** Time Unit */
            time_unit: string;
            /** Times */
            times: number[];
            /**
             * Responses
             * @description The most affected genes first.
             */
            responses: components["schemas"]["PredictedResponse"][];
            /**
             * Affected
             * @description How many genes respond at all.
             */
            affected: number;
            /** Notices */
            notices: components["schemas"]["Notice"][];
        };
        /** Preparation */
        "Preparation-Input": {
            /**
             * Transform
             * @description counts: filter, correct for depth and take logs. log: take logs and correct unequal loading.
             *     none: leave the values alone, as for data normalised to spike-ins. auto chooses from the values.
             * @default auto
             * @enum {string}
             */
            transform?: "auto" | "counts" | "log" | "none";
            /**
             * Related By
             * @description What relates the samples. auto finds it, and none takes them as independent. Or list sample columns, with
             *     `names` for groups in the samples' names and `data` for groups seen in the values.
             * @default auto
             */
            related_by?: ("auto" | "none") | string[];
            /**
             * Min Depth
             * @description Leave out a bulk library with under this share of the median library's counts.
             * @default 0.02
             */
            min_depth?: number;
            /**
             * Max Missing
             * @description Leave out a gene when more than this share of its values is missing.
             * @default 0.5
             */
            max_missing?: number;
            /**
             * Variable Genes
             * @description Keep this many of the most variable genes, and every listed regulator.
             */
            variable_genes?: number | null;
            /**
             * Subset
             * @description Keep the samples that have one of the given values in each named sample column.
             * @default {}
             */
            subset?: {
                [key: string]: string[];
            };
            /**
             * Leave Out
             * @description Leave out the samples of these names.
             * @default []
             */
            leave_out?: string[];
            /**
             * Remove Batch
             * @description Remove the differences between the levels of this sample column, keeping those between conditions.
             */
            remove_batch?: string | null;
            /**
             * Max Cells
             * @description Use a random sample of this many cells or samples. Without it, 30,000 are drawn from any more, evenly across
             *     cell types.
             */
            max_cells?: number | null;
            /**
             * Pool Size
             * @description Pool cells at random, this many at a time, within each condition, time, donor and cell type.
             */
            pool_size?: number | null;
            /**
             * Pool By
             * @description Pool all cells that share a value of this sample column, such as the donor.
             */
            pool_by?: string | null;
            /**
             * Times From Names
             * @description Read times from sample names when no sheet gives any. auto needs units (15min, 1h) or plain times
             *     (0, 10, 30); always also accepts t0, t1 and 0, 1, 2.
             * @default auto
             * @enum {string}
             */
            times_from_names?: "auto" | "always" | "never";
            /**
             * Prior Ignore Case
             * @description Use a prior whose names match only when letter case is ignored, which usually means another species.
             * @default false
             */
            prior_ignore_case?: boolean;
        };
        /** Preparation */
        "Preparation-Output": {
            /**
             * Transform
             * @description counts: filter, correct for depth and take logs. log: take logs and correct unequal loading.
             *     none: leave the values alone, as for data normalised to spike-ins. auto chooses from the values.
             * @default auto
             * @enum {string}
             */
            transform: "auto" | "counts" | "log" | "none";
            /**
             * Related By
             * @description What relates the samples. auto finds it, and none takes them as independent. Or list sample columns, with
             *     `names` for groups in the samples' names and `data` for groups seen in the values.
             * @default auto
             */
            related_by: ("auto" | "none") | string[];
            /**
             * Min Depth
             * @description Leave out a bulk library with under this share of the median library's counts.
             * @default 0.02
             */
            min_depth: number;
            /**
             * Max Missing
             * @description Leave out a gene when more than this share of its values is missing.
             * @default 0.5
             */
            max_missing: number;
            /**
             * Variable Genes
             * @description Keep this many of the most variable genes, and every listed regulator.
             */
            variable_genes: number | null;
            /**
             * Subset
             * @description Keep the samples that have one of the given values in each named sample column.
             * @default {}
             */
            subset: {
                [key: string]: string[];
            };
            /**
             * Leave Out
             * @description Leave out the samples of these names.
             * @default []
             */
            leave_out: string[];
            /**
             * Remove Batch
             * @description Remove the differences between the levels of this sample column, keeping those between conditions.
             */
            remove_batch: string | null;
            /**
             * Max Cells
             * @description Use a random sample of this many cells or samples. Without it, 30,000 are drawn from any more, evenly across
             *     cell types.
             */
            max_cells: number | null;
            /**
             * Pool Size
             * @description Pool cells at random, this many at a time, within each condition, time, donor and cell type.
             */
            pool_size: number | null;
            /**
             * Pool By
             * @description Pool all cells that share a value of this sample column, such as the donor.
             */
            pool_by: string | null;
            /**
             * Times From Names
             * @description Read times from sample names when no sheet gives any. auto needs units (15min, 1h) or plain times
             *     (0, 10, 30); always also accepts t0, t1 and 0, 1, 2.
             * @default auto
             * @enum {string}
             */
            times_from_names: "auto" | "always" | "never";
            /**
             * Prior Ignore Case
             * @description Use a prior whose names match only when letter case is ignored, which usually means another species.
             * @default false
             */
            prior_ignore_case: boolean;
        };
        /**
         * Preview
         * @description The corner of an expression matrix.
         */
        Preview: {
            /** Genes */
            genes: string[];
            /** Samples */
            samples: string[];
            /**
             * Values
             * @description A row for each gene, with null where a value is missing.
             */
            values: (number | null)[][];
        };
        /** ProjectChange */
        ProjectChange: {
            /** Name */
            name?: string | null;
            /** Description */
            description?: string | null;
        };
        /** ProjectView */
        ProjectView: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Description */
            description: string;
            /**
             * Kind
             * @description Your home project is always private. Everyone reads the library, and administrators fill it.
             * @enum {string}
             */
            kind: "home" | "project" | "library";
            /**
             * Role
             * @enum {string}
             */
            role: "viewer" | "editor" | "owner";
            /** Members */
            members: components["schemas"]["MemberView"][];
            /** Datasets */
            datasets: number;
            /** Runs */
            runs: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /**
         * ReadOptions
         * @description Whatever is left unset is worked out from the file. Options that do not concern a kind of file are not used.
         */
        "ReadOptions-Input": {
            /**
             * Orientation
             * @description Whether a row of the matrix is a gene or a sample.
             */
            orientation?: ("genes_in_rows" | "samples_in_rows") | null;
            /**
             * Id Column
             * @description The column that names the rows, by its heading or its number from 1.
             */
            id_column?: string | null;
            /**
             * Header
             * @description Whether the table has a row of headings.
             */
            header?: boolean | null;
            /**
             * Skip Lines
             * @description How many lines lie above the table.
             */
            skip_lines?: number | null;
            /**
             * Set Aside
             * @description Columns or rows of the matrix that are not data.
             * @default []
             */
            set_aside?: string[];
            /**
             * Keep
             * @description Columns or rows of the matrix that are data, although they would be set aside.
             * @default []
             */
            keep?: string[];
            /**
             * Sheet
             * @description The sheet of a workbook, or the file in an archive.
             */
            sheet?: string | null;
            /**
             * Layer
             * @description Which values to read: X, raw or a layer of a single-cell file, or one of a table's measures, such as tpm.
             */
            layer?: string | null;
            /**
             * Separator
             * @description What separates the cells of a line.
             */
            separator?: ("tab" | "comma" | "semicolon" | "space" | "pipe") | null;
            /**
             * Decimal
             * @description The decimal mark.
             */
            decimal?: ("point" | "comma") | null;
            /**
             * Pair Columns
             * @description The two columns that name the ends of an edge or an interaction, the regulator first.
             * @default []
             */
            pair_columns?: string[];
            /**
             * Score Column
             * @description The column that scores an edge or an interaction.
             */
            score_column?: string | null;
            /**
             * Sign Column
             * @description The column that says whether an edge of a prior activates or represses.
             */
            sign_column?: string | null;
            /**
             * Regulators In
             * @description Where the regulators are, in a network that is written as a matrix.
             */
            regulators_in?: ("rows" | "columns") | null;
            /**
             * Organism
             * @description Keep only interactions within this organism, by NCBI taxon id or name.
             */
            organism?: string | null;
            /**
             * Min Score
             * @description Drop interactions below this score, from 0 to 1 (or STRING's 0 to 1000). Unset, it is 0.4 for STRING files.
             */
            min_score?: number | null;
            /**
             * Physical Only
             * @description Leave out genetic, protein-DNA and other interactions that the file does not mark as physical.
             * @default true
             */
            physical_only?: boolean;
            /**
             * Group Column
             * @description The column that names the group of each gene, in a table of gene groups.
             */
            group_column?: string | null;
        };
        /**
         * ReadOptions
         * @description Whatever is left unset is worked out from the file. Options that do not concern a kind of file are not used.
         */
        "ReadOptions-Output": {
            /**
             * Orientation
             * @description Whether a row of the matrix is a gene or a sample.
             */
            orientation: ("genes_in_rows" | "samples_in_rows") | null;
            /**
             * Id Column
             * @description The column that names the rows, by its heading or its number from 1.
             */
            id_column: string | null;
            /**
             * Header
             * @description Whether the table has a row of headings.
             */
            header: boolean | null;
            /**
             * Skip Lines
             * @description How many lines lie above the table.
             */
            skip_lines: number | null;
            /**
             * Set Aside
             * @description Columns or rows of the matrix that are not data.
             * @default []
             */
            set_aside: string[];
            /**
             * Keep
             * @description Columns or rows of the matrix that are data, although they would be set aside.
             * @default []
             */
            keep: string[];
            /**
             * Sheet
             * @description The sheet of a workbook, or the file in an archive.
             */
            sheet: string | null;
            /**
             * Layer
             * @description Which values to read: X, raw or a layer of a single-cell file, or one of a table's measures, such as tpm.
             */
            layer: string | null;
            /**
             * Separator
             * @description What separates the cells of a line.
             */
            separator: ("tab" | "comma" | "semicolon" | "space" | "pipe") | null;
            /**
             * Decimal
             * @description The decimal mark.
             */
            decimal: ("point" | "comma") | null;
            /**
             * Pair Columns
             * @description The two columns that name the ends of an edge or an interaction, the regulator first.
             * @default []
             */
            pair_columns: string[];
            /**
             * Score Column
             * @description The column that scores an edge or an interaction.
             */
            score_column: string | null;
            /**
             * Sign Column
             * @description The column that says whether an edge of a prior activates or represses.
             */
            sign_column: string | null;
            /**
             * Regulators In
             * @description Where the regulators are, in a network that is written as a matrix.
             */
            regulators_in: ("rows" | "columns") | null;
            /**
             * Organism
             * @description Keep only interactions within this organism, by NCBI taxon id or name.
             */
            organism: string | null;
            /**
             * Min Score
             * @description Drop interactions below this score, from 0 to 1 (or STRING's 0 to 1000). Unset, it is 0.4 for STRING files.
             */
            min_score: number | null;
            /**
             * Physical Only
             * @description Leave out genetic, protein-DNA and other interactions that the file does not mark as physical.
             * @default true
             */
            physical_only: boolean;
            /**
             * Group Column
             * @description The column that names the group of each gene, in a table of gene groups.
             */
            group_column: string | null;
        };
        /** Record */
        Record: {
            /** Version */
            version: string;
            /** Method */
            method: string;
            /**
             * Settings
             * @description The method's settings, defaults included.
             */
            settings: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            /**
             * Preparation
             * @description The preparation settings, defaults included.
             * @default {}
             */
            preparation: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            /** Seed */
            seed: number;
            /** Max Edges */
            max_edges: number;
            /** Genes */
            genes: number;
            /** Samples */
            samples: number;
            /** Regulators */
            regulators: number;
            /** Edges */
            edges: number;
            /** Selected */
            selected: number;
            verdict: components["schemas"]["Verdict"];
            /**
             * Inputs
             * @default []
             */
            inputs: components["schemas"]["InputFile"][];
            /**
             * Folders
             * @description Where the inputs were, seen from the file that --record wrote. No other copy of the record has them.
             * @default []
             */
            folders: string[];
            /**
             * Steps
             * @default []
             */
            steps: components["schemas"]["Step"][];
            /**
             * Matches
             * @default []
             */
            matches: components["schemas"]["NameMatch"][];
            design: components["schemas"]["DesignRecord"] | null;
            /**
             * Notices
             * @default []
             */
            notices: components["schemas"]["Notice"][];
            /**
             * Complexes
             * @default []
             */
            complexes: components["schemas"]["Complex"][];
            /**
             * Columns
             * @description What each column of the edge table means.
             * @default {}
             */
            columns: {
                [key: string]: string;
            };
            /**
             * @description What the method chose from the data or measured, such as a penalty or a held-out error.
             * @default {}
             */
            fitted: components["schemas"]["Fitted"];
            /**
             * Digest
             * @description What `rerun` compares its result with. Releases up to 0.2.0 wrote none.
             * @default {}
             */
            digest: {
                [key: string]: components["schemas"]["ColumnDigest"];
            };
            /**
             * Timings
             * @description Wall seconds of each stage.
             * @default {}
             */
            timings: {
                [key: string]: number;
            };
        };
        /** Regulator */
        Regulator: {
            /** Id */
            id: string;
            /**
             * Label
             * @description The symbol where one is known, otherwise the id.
             */
            label: string;
            /** Targets */
            targets: number;
            /**
             * Partners
             * @description Genes linked by an edge of unknown direction.
             */
            partners: number;
            /** Positive */
            positive: number;
            /** Negative */
            negative: number;
            /** Best Rank */
            best_rank: number;
            /** Top Targets */
            top_targets: components["schemas"]["GeneName"][];
        };
        /** RegulatorPage */
        RegulatorPage: {
            /** Items */
            items: components["schemas"]["Regulator"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
            scope: components["schemas"]["AnalysedEdges"];
        };
        /** RemovedGene */
        RemovedGene: {
            /** Id */
            id: string;
            /**
             * Label
             * @description The symbol where one is known, otherwise the id.
             */
            label: string;
            /**
             * Reason
             * @description The preparation step that left it out.
             */
            reason: string;
        };
        /**
         * Renaming
         * @description Only the fields that are given change.
         */
        Renaming: {
            /** Name */
            name?: string | null;
            /**
             * Project
             * @description Move it to this project. Only an owner of the project that it is in may do so.
             */
            project?: string | null;
            /**
             * With Files
             * @description For a run or its network: copy the files that it read into its project, so that members can clone it.
             * @default false
             */
            with_files?: boolean;
        };
        /** Rereading */
        Rereading: {
            /**
             * Kind
             * @description Unchanged when not given.
             */
            kind?: ("expression" | "ppi" | "samples" | "regulators" | "id_map" | "reference" | "gene_sets" | "gene_table" | "edges" | "prior" | "evidence" | "orthologs" | "down_genes" | "background" | "motifs" | "sequences" | "annotation" | "peaks") | null;
            /**
             * @description They replace all the earlier options.
             * @default {
             *       "set_aside": [],
             *       "keep": [],
             *       "pair_columns": [],
             *       "physical_only": true
             *     }
             */
            options?: components["schemas"]["ReadOptions-Input"];
        };
        /**
         * ResourceUse
         * @description Where an input came from, if it is one of the catalogue's.
         */
        ResourceUse: {
            /** Name */
            name: string;
            /** Title */
            title: string;
            /** Organism */
            organism: string;
            /**
             * Url
             * @description The publisher's address, even if the file came by way of a mirror.
             */
            url: string;
            /** Licence */
            licence: string;
            /** Citation */
            citation: string;
            /**
             * Orthologs Of
             * @description The organism from which its publisher carried it over.
             */
            orthologs_of: string | null;
            /**
             * Date
             * @description The day on which it was fetched.
             */
            date: string;
        };
        /** ResourceView */
        ResourceView: {
            /** Name */
            name: string;
            /** Organism */
            organism: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "regulators" | "prior" | "evidence" | "id_map" | "gene_sets" | "orthologs" | "motifs" | "sequences" | "annotation";
            /** Title */
            title: string;
            /**
             * Url
             * @description The publisher's address.
             */
            url: string;
            /**
             * File
             * @description Its name in a mirror and in the folder of downloads.
             */
            file: string;
            /** Licence */
            licence: string;
            /** Citation */
            citation: string;
            /**
             * Default
             * @description Whether asking for its organism brings it.
             * @default true
             */
            default: boolean;
            /**
             * In Runs
             * @description Whether a run that asks for its organism uses it. Otherwise it waits in the library, to be chosen.
             * @default true
             */
            in_runs: boolean;
            /**
             * Optional
             * @description Whether such a run goes on, with a warning, if it cannot be had.
             * @default false
             */
            optional: boolean;
            /**
             * Noncommercial
             * @description Whether its licence forbids commercial use.
             * @default false
             */
            noncommercial: boolean;
            /**
             * Substitute For
             * @description It is used only if that resource cannot be.
             */
            substitute_for: string | null;
            /**
             * Orthologs Of
             * @description The organism from which its publisher carried it over.
             */
            orthologs_of: string | null;
            /**
             * Md5
             * @description Where the publisher states one.
             */
            md5: string | null;
            /** @description If it is not fetched but made here, as `regloom binding` would make it. */
            made_from: components["schemas"]["ScanInputs"] | null;
            /**
             * Downloaded
             * @description It is in the lab library, as the dataset whose id is its name.
             */
            downloaded: boolean;
            /**
             * Progress
             * @description From 0 to 1, while it is being fetched.
             */
            progress: number | null;
            /**
             * Error
             * @description Why the last attempt failed.
             */
            error: string | null;
        };
        /**
         * ResponsePlot
         * @description One of the responses that `/what-if` gave.
         */
        ResponsePlot: {
            /**
             * Width
             * @default 680
             */
            width?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            figure: "response";
            /** Held */
            held: string;
            /** Gene */
            gene: string;
            /** Time Unit */
            time_unit: string;
            /** Times */
            times: number[];
            /** Unclamped */
            unclamped: number[];
            /** Clamped */
            clamped: number[];
            /** Lower */
            lower: number[];
            /** Upper */
            upper: number[];
        };
        /**
         * RivalGene
         * @description The other regulator that, held fixed, leaves the least of the link.
         */
        RivalGene: {
            /** Id */
            id: string;
            /**
             * Label
             * @description The symbol where one is known, otherwise the id.
             */
            label: string;
            /** Correlation */
            correlation: number;
            /** Partial Correlation */
            partial_correlation: number;
            /** P Value */
            p_value: number;
            /**
             * Explains
             * @description Whether what is left could be chance.
             */
            explains: boolean;
            /**
             * Answer
             * @description To "could another gene explain it?". The method's own finding counts too, as it may hold several genes fixed.
             * @enum {string}
             */
            answer: "probably" | "perhaps" | "no";
            /** Words */
            words: string;
        };
        /**
         * RunChanges
         * @description The inputs are ids of datasets.
         */
        RunChanges: {
            /**
             * Expression
             * @description A dataset of kind `expression`: the matrix, in any supported format.
             */
            expression?: string | null;
            /**
             * Regulators
             * @description A dataset of kind `regulators`: the genes that may regulate (default: all).
             */
            regulators?: string | null;
            /**
             * Samples
             * @description A dataset of kind `samples`: a sample sheet with conditions, times or perturbed genes.
             */
            samples?: string | null;
            /**
             * Ppi
             * @description A dataset of kind `ppi`: protein interactions.
             */
            ppi?: string | null;
            /**
             * Id Map
             * @description A dataset of kind `id_map`: a table that links kinds of gene identifier.
             */
            id_map?: string | null;
            /**
             * Groups
             * @description A dataset of kind `gene_sets`: groups of genes, such as phases, for bayes to fit one by one.
             */
            groups?: string | null;
            /**
             * Prior
             * @description A dataset of kind `prior`, or a list of them: known targets of regulators, such as CollecTRI, a GMT file or a regloom network.
             */
            prior?: string | string[] | null;
            /**
             * Evidence
             * @description A dataset of kind `evidence`, or a list of them: possible targets of regulators, from binding, motifs or co-expression elsewhere, as a table or GMT.
             */
            evidence?: string | string[] | null;
            /**
             * Gene Sets
             * @description A dataset of kind `gene_sets`, or a list of them: pathways or other gene sets to score beside the regulators, as GMT or a table with weights.
             */
            gene_sets?: string | string[] | null;
            /**
             * Orthologs
             * @description A dataset of kind `orthologs`: a table of orthologs, through which another species' prior, evidence and gene sets are used.
             */
            orthologs?: string | null;
            /**
             * Down
             * @description A dataset of kind `down_genes`: genes that went down, if the input is a list of those that went up.
             */
            down?: string | null;
            /**
             * Background
             * @description A dataset of kind `background`: all the genes that could have been in a list of genes (default: all known targets).
             */
            background?: string | null;
            /**
             * Method
             * @description A method of inference, or `activity`. Unset, it is activity for few samples with a prior or evidence.
             */
            method?: string | null;
            /**
             * Settings
             * @description The method's own, as `GET /methods` describes them.
             */
            settings?: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
            /**
             * Resources
             * @description An organism, whose public files fill the inputs that are not named. They are fetched if need be.
             */
            resources?: string | null;
            preparation?: components["schemas"]["Preparation-Input"] | null;
            /** Seed */
            seed?: number | null;
            /** Max Edges */
            max_edges?: number | null;
            /** Name */
            name?: string | null;
            /** Tags */
            tags?: string[];
            /**
             * Project
             * @description By default the matrix's project, or your own if you cannot write there.
             */
            project?: string | null;
        };
        /** RunFile */
        RunFile: {
            /** Role */
            role: string;
            /** Filename */
            filename: string;
            /**
             * Usable
             * @description You may read it, as cloning the run needs. The run's h5ad file needs that of the matrix.
             */
            usable: boolean;
            /**
             * Shared
             * @description Every member of the run's project may, because it is in that project or in the lab library.
             */
            shared: boolean;
            /**
             * Project
             * @description Where it is, if you can see that project.
             */
            project: string | null;
        };
        /** RunInputView */
        RunInputView: {
            /** Role */
            role: string;
            /**
             * Dataset
             * @description None once the dataset is deleted. The run keeps the file.
             */
            dataset: string | null;
            /** Filename */
            filename: string;
            /** Sha256 */
            sha256: string | null;
            /**
             * Options
             * @description The reading options that were set when the run was submitted.
             */
            options: {
                [key: string]: components["schemas"]["JsonValue"];
            };
        };
        /** RunRequest */
        "RunRequest-Input": {
            /** Expression */
            expression: string;
            /**
             * Regulators
             * @description A dataset of kind `regulators`: the genes that may regulate (default: all).
             */
            regulators?: string | null;
            /**
             * Samples
             * @description A dataset of kind `samples`: a sample sheet with conditions, times or perturbed genes.
             */
            samples?: string | null;
            /**
             * Ppi
             * @description A dataset of kind `ppi`: protein interactions.
             */
            ppi?: string | null;
            /**
             * Id Map
             * @description A dataset of kind `id_map`: a table that links kinds of gene identifier.
             */
            id_map?: string | null;
            /**
             * Groups
             * @description A dataset of kind `gene_sets`: groups of genes, such as phases, for bayes to fit one by one.
             */
            groups?: string | null;
            /**
             * Prior
             * @description A dataset of kind `prior`, or a list of them: known targets of regulators, such as CollecTRI, a GMT file or a regloom network.
             */
            prior?: string | string[] | null;
            /**
             * Evidence
             * @description A dataset of kind `evidence`, or a list of them: possible targets of regulators, from binding, motifs or co-expression elsewhere, as a table or GMT.
             */
            evidence?: string | string[] | null;
            /**
             * Gene Sets
             * @description A dataset of kind `gene_sets`, or a list of them: pathways or other gene sets to score beside the regulators, as GMT or a table with weights.
             */
            gene_sets?: string | string[] | null;
            /**
             * Orthologs
             * @description A dataset of kind `orthologs`: a table of orthologs, through which another species' prior, evidence and gene sets are used.
             */
            orthologs?: string | null;
            /**
             * Down
             * @description A dataset of kind `down_genes`: genes that went down, if the input is a list of those that went up.
             */
            down?: string | null;
            /**
             * Background
             * @description A dataset of kind `background`: all the genes that could have been in a list of genes (default: all known targets).
             */
            background?: string | null;
            /**
             * Method
             * @description A method of inference, or `activity`. Unset, it is activity for few samples with a prior or evidence.
             */
            method?: string | null;
            /**
             * Settings
             * @description The method's own, as `GET /methods` describes them.
             */
            settings?: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
            /**
             * Resources
             * @description An organism, whose public files fill the inputs that are not named. They are fetched if need be.
             */
            resources?: string | null;
            preparation?: components["schemas"]["Preparation-Input"] | null;
            /** Seed */
            seed?: number | null;
            /** Max Edges */
            max_edges?: number | null;
            /** Name */
            name?: string | null;
            /** Tags */
            tags?: string[];
            /**
             * Project
             * @description By default the matrix's project, or your own if you cannot write there.
             */
            project?: string | null;
        };
        /** RunRequest */
        "RunRequest-Output": {
            /** Expression */
            expression: string;
            /**
             * Regulators
             * @description A dataset of kind `regulators`: the genes that may regulate (default: all).
             */
            regulators: string | null;
            /**
             * Samples
             * @description A dataset of kind `samples`: a sample sheet with conditions, times or perturbed genes.
             */
            samples: string | null;
            /**
             * Ppi
             * @description A dataset of kind `ppi`: protein interactions.
             */
            ppi: string | null;
            /**
             * Id Map
             * @description A dataset of kind `id_map`: a table that links kinds of gene identifier.
             */
            id_map: string | null;
            /**
             * Groups
             * @description A dataset of kind `gene_sets`: groups of genes, such as phases, for bayes to fit one by one.
             */
            groups: string | null;
            /**
             * Prior
             * @description A dataset of kind `prior`, or a list of them: known targets of regulators, such as CollecTRI, a GMT file or a regloom network.
             */
            prior: string | string[] | null;
            /**
             * Evidence
             * @description A dataset of kind `evidence`, or a list of them: possible targets of regulators, from binding, motifs or co-expression elsewhere, as a table or GMT.
             */
            evidence: string | string[] | null;
            /**
             * Gene Sets
             * @description A dataset of kind `gene_sets`, or a list of them: pathways or other gene sets to score beside the regulators, as GMT or a table with weights.
             */
            gene_sets: string | string[] | null;
            /**
             * Orthologs
             * @description A dataset of kind `orthologs`: a table of orthologs, through which another species' prior, evidence and gene sets are used.
             */
            orthologs: string | null;
            /**
             * Down
             * @description A dataset of kind `down_genes`: genes that went down, if the input is a list of those that went up.
             */
            down: string | null;
            /**
             * Background
             * @description A dataset of kind `background`: all the genes that could have been in a list of genes (default: all known targets).
             */
            background: string | null;
            /**
             * Method
             * @description A method of inference, or `activity`. Unset, it is activity for few samples with a prior or evidence.
             */
            method: string | null;
            /**
             * Settings
             * @description The method's own, as `GET /methods` describes them.
             */
            settings: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
            /**
             * Resources
             * @description An organism, whose public files fill the inputs that are not named. They are fetched if need be.
             */
            resources: string | null;
            preparation: components["schemas"]["Preparation-Output"] | null;
            /** Seed */
            seed: number | null;
            /** Max Edges */
            max_edges: number | null;
            /** Name */
            name: string | null;
            /** Tags */
            tags: string[];
            /**
             * Project
             * @description By default the matrix's project, or your own if you cannot write there.
             */
            project: string | null;
        };
        /** RunView */
        RunView: {
            /** Id */
            id: string;
            /**
             * State
             * @enum {string}
             */
            state: "queued" | "running" | "succeeded" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /** Network */
            network: string | null;
            /** Error */
            error: string | null;
            /**
             * Stage
             * @description What is happening, in words.
             */
            stage: string;
            /** Seconds Left */
            seconds_left: number | null;
            estimate: components["schemas"]["Estimate"] | null;
            /** Name */
            name: string;
            /** Tags */
            tags: string[];
            /** Project */
            project: string;
            /** User */
            user: string;
            /**
             * Parent
             * @description The run that this one was cloned from.
             */
            parent: string | null;
            /**
             * Inputs
             * @description By role, which is numbered where it has several files: `prior_1`, `prior_2`.
             */
            inputs: {
                [key: string]: components["schemas"]["RunInputView"];
            };
            /** Method */
            method: string;
            /** Settings */
            settings: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            preparation: components["schemas"]["Preparation-Output"];
            /** Seed */
            seed: number;
            /** Max Edges */
            max_edges: number;
            /**
             * Selected
             * @description Edges.
             */
            selected: number | null;
            verdict: components["schemas"]["Verdict"] | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Started At */
            started_at: string | null;
            /** Finished At */
            finished_at: string | null;
        };
        /**
         * Rung
         * @description The edge at one rank, as a stop for a cut-off slider.
         */
        Rung: {
            /** Rank */
            rank: number;
            /** Score */
            score: number;
            /** Q Value */
            q_value: number | null;
        };
        /** RunningJob */
        RunningJob: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "read" | "check" | "prepare" | "tasks" | "finish" | "analysis";
            /** User */
            user: string;
            /** Progress */
            progress: number;
            /** Started At */
            started_at: string | null;
        };
        /**
         * SampleCheck
         * @description One sample's quality, as a dry run gives it.
         */
        SampleCheck: {
            /** Sample */
            sample: string;
            /**
             * Note
             * @description What is wrong with it, in words.
             */
            note: string;
            /**
             * Group
             * @description The samples that it is expected to resemble.
             * @default
             */
            group: string;
            /**
             * Weight
             * @description How much it counts in the comparisons. Only a degraded or shallow library counts for less than 1.
             */
            weight: number;
            /**
             * Depth
             * @description Its total count, if the values are counts.
             */
            depth: number | null;
            /**
             * Genes Detected
             * @description Genes with a count or abundance above zero, or else with a value.
             */
            genes_detected: number;
            /**
             * Correlation
             * @description Its median correlation with the other samples of its group.
             */
            correlation: number | null;
            /**
             * Noise
             * @description The variance of its differences from its replicates, over that of the typical sample.
             */
            noise: number | null;
            /**
             * Nearest
             * @description The sample that is most like it.
             * @default
             */
            nearest: string;
            /**
             * Sex
             * @description As the genes of the Y chromosome and XIST show it.
             * @default
             * @enum {string}
             */
            sex: "female" | "male" | "";
            /**
             * Flags
             * @description Empty for a sound sample.
             */
            flags: ("degraded" | "shallow" | "swap" | "duplicate" | "sex")[];
        };
        /** SampleCorrelations */
        SampleCorrelations: {
            /** Samples */
            samples: string[];
            /**
             * Correlations
             * @description Between each two of them, row after row.
             */
            correlations: number[];
        };
        /** SampleSpread */
        SampleSpread: {
            /** Name */
            name: string;
            /**
             * Percentiles
             * @description The 5th, 25th, 50th, 75th and 95th.
             */
            percentiles: [
                number,
                number,
                number,
                number,
                number
            ];
            /** Flagged */
            flagged: boolean;
        };
        /** SampleView */
        SampleView: {
            /** Name */
            name: string;
            /**
             * Components
             * @description The sample's place on the leading principal components.
             */
            components: number[];
            /**
             * Quartiles
             * @description The 5th, 25th, 50th, 75th and 95th percentile of its prepared values.
             */
            quartiles: number[];
            /** Outlier */
            outlier: boolean;
            /** Series */
            series: string | null;
            /** Time */
            time: number | null;
            /** Replicate Group */
            replicate_group: number;
            /** Columns */
            columns: {
                [key: string]: string;
            };
        };
        /**
         * ScanInputs
         * @description The names of resources.
         */
        ScanInputs: {
            /** Motifs */
            motifs: string;
            /** Genome */
            genome: string;
            /** Annotation */
            annotation: string;
            /** Id Map */
            id_map: string | null;
            /** Orthologs */
            orthologs: string | null;
        };
        /** Scatter */
        Scatter: {
            /** Samples */
            samples: string[];
            /** Annotations */
            annotations: {
                [key: string]: string[];
            };
            /**
             * Total
             * @description More than there are `samples` when they were thinned for drawing.
             */
            total: number;
            /**
             * X
             * @description The regulator's prepared values.
             */
            x: (number | null)[];
            /** Y */
            y: (number | null)[];
            /**
             * Correlation
             * @description Pearson's, over all samples in which both were measured.
             */
            correlation: number | null;
        };
        /** ScoredPairs */
        ScoredPairs: {
            /**
             * Rule
             * @enum {string}
             */
            rule: "known" | "all";
            /** Description */
            description: string;
            /** Regulators */
            regulators: number;
            /** Targets */
            targets: number;
            /** Pairs */
            pairs: number;
            /** Known Edges */
            known_edges: number;
            /**
             * Excluded
             * @description The pairs that were left out, as the run's prior or by request.
             */
            excluded: number;
            /**
             * Ranked
             * @description The pairs that the network ranks. The others follow in random order.
             */
            ranked: number;
        };
        /** SearchResult */
        SearchResult: {
            /**
             * Hits
             * @description Whole names first, then names that start with the text, then the rest; regulators first in each.
             */
            hits: components["schemas"]["Hit"][];
            /** Total */
            total: number;
            /**
             * Removed
             * @description Matching genes of the expression file that preparation left out.
             */
            removed: components["schemas"]["RemovedGene"][];
        };
        /** Selection */
        Selection: {
            /** Pairs */
            pairs: number;
            /** Correct */
            correct: number;
            /** Precision */
            precision: number;
            /** Recall */
            recall: number;
        };
        /**
         * SeriesCurve
         * @description A gene in one series, in the units of the analysed matrix.
         */
        SeriesCurve: {
            /** Series */
            series: string;
            /** Sample Times */
            sample_times: number[];
            /**
             * Sample Values
             * @description The measured points. Replicates share a time, and missing values are left out.
             */
            sample_values: number[];
            /** Times */
            times: number[];
            /** Smoothed */
            smoothed: number[];
            /** Lower */
            lower: number[];
            /**
             * Upper
             * @description With `lower`, the 95% band of the true level, taking the fitted model as right.
             */
            upper: number[];
        };
        /** SimilarTarget */
        SimilarTarget: {
            /** Id */
            id: string;
            /**
             * Label
             * @description The symbol where one is known, otherwise the id.
             */
            label: string;
            /**
             * Correlation
             * @description With the edge's target, over all samples.
             */
            correlation: number;
        };
        /** SpreadsPlot */
        SpreadsPlot: {
            /**
             * Width
             * @default 680
             */
            width?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            figure: "spreads";
            /** Samples */
            samples: components["schemas"]["SampleSpread"][];
        };
        /** Statement */
        Statement: {
            /**
             * Topic
             * @description The column that it puts into words.
             */
            topic: string;
            /** Text */
            text: string;
        };
        /**
         * Status
         * @description It names people and counts jobs, and tells nothing of their data.
         */
        Status: {
            /** Database */
            database: string;
            /** Workers */
            workers: components["schemas"]["WorkerStatus"][];
            /** Queue */
            queue: components["schemas"]["UserQueue"][];
            /**
             * Runs
             * @description A run is `running` while a worker is doing one of its jobs. Any other unfinished run is `queued`.
             */
            runs: {
                [key: string]: number;
            };
            /**
             * Stalled
             * @description Of the queued runs, those that lost their worker, or that no worker could take.
             */
            stalled: number;
            disk: components["schemas"]["Disk"];
        };
        /**
         * Step
         * @description A preparation step, with the size of the matrix after it.
         */
        Step: {
            /** Name */
            name: string;
            /** Description */
            description: string;
            /** Genes */
            genes: number;
            /** Samples */
            samples: number;
        };
        /** Subgraph */
        Subgraph: {
            /** Genes */
            genes: components["schemas"]["Gene"][];
            /** Edges */
            edges: components["schemas"]["Edge"][];
            /**
             * Complexes
             * @description Those that a drawn edge comes from.
             */
            complexes: components["schemas"]["Complex"][];
            /**
             * Total Edges
             * @description The filtered edges among these genes, drawn or not.
             */
            total_edges: number;
            /**
             * Omitted Genes
             * @description Genes and neighbours that were asked for and did not fit.
             */
            omitted_genes: number;
            /** Notices */
            notices: components["schemas"]["Notice"][];
        };
        /**
         * SubgraphRequest
         * @description Without `genes` or `expand`, the leading regulators and best edges that fit in `max_genes`.
         */
        SubgraphRequest: {
            /**
             * @default {
             *       "include": [],
             *       "methods": [],
             *       "min_methods": 0,
             *       "flags": [],
             *       "without": [],
             *       "genes": [],
             *       "role": "either"
             *     }
             */
            filter?: components["schemas"]["EdgeFilter-Input"];
            /**
             * Genes
             * @default []
             */
            genes?: string[];
            /**
             * Expand
             * @description Genes to show with their best neighbours, beyond those in `genes`.
             * @default []
             */
            expand?: string[];
            /**
             * Neighbours
             * @default 25
             */
            neighbours?: number;
            /**
             * Direction
             * @default both
             * @enum {string}
             */
            direction?: "both" | "targets" | "regulators";
            /**
             * Hidden
             * @default []
             */
            hidden?: string[];
            /**
             * Max Genes
             * @default 500
             */
            max_genes?: number;
            /**
             * Max Edges
             * @default 3000
             */
            max_edges?: number;
        };
        /** TableInfo */
        TableInfo: {
            /** Name */
            name: string;
            /** Description */
            description: string;
            /** Rows */
            rows: number;
            /** Columns */
            columns: components["schemas"]["Column"][];
        };
        /** TokenView */
        TokenView: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Expires At */
            expires_at: string | null;
            /**
             * Last Used At
             * @description To the hour.
             */
            last_used_at: string | null;
        };
        /** Trajectories */
        Trajectories: {
            /** Time Unit */
            time_unit: string;
            /** Genes */
            genes: components["schemas"]["GeneTrajectory"][];
        };
        /** UserChange */
        UserChange: {
            /** Name */
            name?: string | null;
            /** Is Admin */
            is_admin?: boolean | null;
            /** Disabled */
            disabled?: boolean | null;
            /**
             * Quota
             * @description Bytes. Null goes back to the server's default.
             */
            quota?: number | null;
        };
        /** UserQueue */
        UserQueue: {
            /** User */
            user: string;
            /** Queued */
            queued: number;
            /** Running */
            running: number;
            /**
             * Longest Wait
             * @description Seconds since the oldest queued job was added.
             */
            longest_wait: number;
        };
        /** ValueHistogram */
        ValueHistogram: {
            /** Edges */
            edges: number[];
            /**
             * Shares
             * @description The share of values between each edge and the next. The outer bins hold the tails.
             */
            shares: number[];
        };
        /**
         * Verdict
         * @description What this much data can support, in plain words.
         */
        Verdict: {
            /**
             * Level
             * @enum {string}
             */
            level: "none" | "weak" | "moderate" | "strong" | "unrated";
            /** Headline */
            headline: string;
            /** Detail */
            detail: string;
        };
        /** View */
        View: {
            /** Id */
            id: string;
            /** Network */
            network: string;
            /** Name */
            name: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
            state: components["schemas"]["ViewState-Output"];
        };
        /** ViewEntry */
        ViewEntry: {
            /** Id */
            id: string;
            /** Network */
            network: string;
            /** Name */
            name: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
        };
        /** ViewRequest */
        ViewRequest: {
            /** Name */
            name: string;
            state: components["schemas"]["ViewState-Input"];
        };
        /** ViewState */
        "ViewState-Input": {
            /**
             * @default {
             *       "include": [],
             *       "methods": [],
             *       "min_methods": 0,
             *       "flags": [],
             *       "without": [],
             *       "genes": [],
             *       "role": "either"
             *     }
             */
            filter?: components["schemas"]["EdgeFilter-Input"];
            /**
             * Genes
             * @description The genes that are drawn. Without any, those that have a position, or else all.
             * @default []
             */
            genes?: string[];
            /**
             * Hidden
             * @default []
             */
            hidden?: string[];
            /**
             * Positions
             * @default {}
             */
            positions?: {
                [key: string]: [
                    number,
                    number
                ];
            };
            /**
             * Colours
             * @description The genes' colours in a report. Without any, they go by role.
             * @default {}
             */
            colours?: {
                [key: string]: string;
            };
            /**
             * Colour Key
             * @description What those colours mean.
             * @default []
             */
            colour_key?: [
                string,
                string
            ][];
            /**
             * Style
             * @description Whatever else the client wants back, such as the layout and the colouring.
             * @default {}
             */
            style?: {
                [key: string]: components["schemas"]["JsonValue"];
            };
        };
        /** ViewState */
        "ViewState-Output": {
            /**
             * @default {
             *       "include": [],
             *       "methods": [],
             *       "min_methods": 0,
             *       "flags": [],
             *       "without": [],
             *       "genes": [],
             *       "role": "either"
             *     }
             */
            filter: components["schemas"]["EdgeFilter-Output"];
            /**
             * Genes
             * @description The genes that are drawn. Without any, those that have a position, or else all.
             * @default []
             */
            genes: string[];
            /**
             * Hidden
             * @default []
             */
            hidden: string[];
            /**
             * Positions
             * @default {}
             */
            positions: {
                [key: string]: [
                    number,
                    number
                ];
            };
            /**
             * Colours
             * @description The genes' colours in a report. Without any, they go by role.
             * @default {}
             */
            colours: {
                [key: string]: string;
            };
            /**
             * Colour Key
             * @description What those colours mean.
             * @default []
             */
            colour_key: [
                string,
                string
            ][];
            /**
             * Style
             * @description Whatever else the client wants back, such as the layout and the colouring.
             * @default {}
             */
            style: {
                [key: string]: components["schemas"]["JsonValue"];
            };
        };
        /** WorkerStatus */
        WorkerStatus: {
            /** Name */
            name: string;
            /** Slots */
            slots: number;
            /** Threads */
            threads: number;
            /**
             * Memory
             * @description The limit of each job, in bytes.
             */
            memory: number;
            /**
             * Warm
             * @description Its kernels are compiled, so jobs start at once.
             */
            warm: boolean;
            /**
             * Problem
             * @description Why it takes no jobs, in words that follow "it".
             */
            problem: string | null;
            /** Jobs */
            jobs: components["schemas"]["RunningJob"][];
        };
        /** ProblemDetails */
        Problem: {
            /**
             * Type
             * @default about:blank
             */
            type: string;
            /** Title */
            title: string;
            /** Status */
            status: number;
            /**
             * Detail
             * @description What went wrong and what to do, in words that can be shown as they are.
             */
            detail: string;
        };
        /**
         * ActivityRow
         * @description Each regulator in each contrast, strongest first. Those that are not expressed come last.
         */
        ActivityRow: {
            /**
             * Contrast
             * @description The comparison.
             */
            contrast: string;
            /**
             * Regulator
             * @description As the prior names it.
             */
            regulator: string;
            /**
             * Score
             * @description Positive if it is more active in the case. For a cell type: its specificity, activity + own_expression.
             */
            score: number;
            /**
             * P Value
             * @description The larger of p_targets and p_replicates. Empty without replicates.
             */
            p_value: number | null;
            /**
             * Q Value
             * @description The false discovery rate at which it is selected, within its contrast and over all of them.
             */
            q_value: number | null;
            /**
             * Selected
             * @description Its targets move more than other genes, the replicates agree, and it is neither silent nor rests on one gene.
             */
            selected: boolean;
            /**
             * Targets
             * @description How many of its known targets are measured or, if the prior lacks it, of those in the evidence.
             */
            targets: number;
            /**
             * Leading Targets
             * @description The targets that add most to its score, strongest first.
             */
            leading_targets: string;
            /**
             * Opposing Targets
             * @description The targets that clearly go against it.
             */
            opposing_targets: string;
            /**
             * Log2 Fold Change
             * @description The change in the regulator's own expression. Its activity can change without one.
             */
            log2_fold_change: number | null;
            /**
             * Group
             * @description The best supported of the regulators that rest on the same targets. They are one finding.
             */
            group: string;
            /**
             * Shares With
             * @description The regulators whose evidence is most like its own.
             */
            shares_with: string;
            /**
             * P Targets
             * @description Whether its targets move more than other genes. Alone it takes genes for replicates.
             */
            p_targets: number | null;
            /**
             * P Replicates
             * @description Whether the weighted sum of its targets differs between the replicates.
             */
            p_replicates: number | null;
            /**
             * Expressed
             * @description False if its own gene is silent, so that it cannot be the cause. Empty if the data cannot tell.
             * @default null
             */
            expressed?: boolean | null;
            /**
             * Expression
             * @description Its own level on the side where that is higher: in normalised counts, per million for cells, or as given.
             * @default null
             */
            expression?: number | null;
            /**
             * Rests On
             * @description The one gene without which it would not stand out. It is then no finding.
             * @default
             */
            rests_on?: string;
            /**
             * Evidence
             * @description The kinds of evidence that each speak for it: known targets, binding, co-expression.
             * @default
             */
            evidence?: string;
            /**
             * Cell Cycle
             * @description Much of its evidence is the cell cycle, so it may follow the driver and not be it.
             * @default false
             */
            cell_cycle?: boolean;
            /**
             * Activity
             * @description How much more active it is in these cells than in the rest, in standard deviations.
             * @default null
             */
            activity?: number | null;
            /**
             * Own Expression
             * @description How much more it is expressed in these cells than in the rest, in standard deviations.
             * @default null
             */
            own_expression?: number | null;
        };
        /**
         * ComplexRow
         * @description Members of one finding that bind each other, and so may act as one complex.
         */
        ComplexRow: {
            /** Contrast */
            contrast: string;
            /** Finding */
            finding: string;
            /** Complex */
            complex: string;
            /** Members */
            members: string;
        };
        /**
         * ComponentRow
         * @description The samples' principal components.
         */
        ComponentRow: {
            /** Component */
            component: string;
            /**
             * Variance Explained
             * @description Its share of the variance of the most variable genes.
             */
            variance_explained: number;
        };
        /**
         * ContrastRow
         * @description The comparisons that were made.
         */
        ContrastRow: {
            /** Contrast */
            contrast: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "groups" | "interaction" | "time" | "slope" | "marker" | "pseudotime" | "given";
            /** Column */
            column: string;
            /** Case */
            case: string;
            /** Control */
            control: string;
            /** Level */
            level: string;
            /** Within */
            within: string;
            /**
             * N Case
             * @description Replicates, which for cells are donors; or cells, where there is no error rate.
             */
            n_case: number;
            /** N Control */
            n_control: number;
            /** Blocks */
            blocks: string;
            /**
             * Tested
             * @description Whether it has an error rate.
             */
            tested: boolean;
            /** Selected */
            selected: number;
            /**
             * Directed
             * @description False for a list of genes that does not say which way they changed.
             * @default true
             */
            directed?: boolean;
            /**
             * Genes Tested
             * @description Empty where the genes have no p-values.
             * @default null
             */
            genes_tested?: number | null;
            /**
             * Genes Up
             * @description At the run's false discovery rate; likewise genes_down.
             * @default null
             */
            genes_up?: number | null;
            /**
             * Genes Down
             * @default null
             */
            genes_down?: number | null;
        };
        /**
         * CorrelationRow
         * @description How alike each two samples are, among at most 60.
         */
        CorrelationRow: {
            /** Sample */
            sample: string;
            /** Other */
            other: string;
            /**
             * Correlation
             * @description Pearson's correlation of their logged values.
             */
            correlation: number;
        };
        /**
         * GeneChangeRow
         * @description Each gene in each contrast.
         */
        GeneChangeRow: {
            /** Contrast */
            contrast: string;
            /** Gene */
            gene: string;
            /** Symbol */
            symbol: string;
            /**
             * Log2 Fold Change
             * @description The case less the control.
             */
            log2_fold_change: number | null;
            /**
             * T
             * @description The moderated t value. Empty without replicates.
             */
            t: number | null;
            /** P Value */
            p_value: number | null;
            /**
             * Q Value
             * @description Benjamini and Hochberg's, within the contrast. A table that lists only changed genes keeps its own.
             */
            q_value: number | null;
            /**
             * Mean Expression
             * @description On the log2 scale.
             */
            mean_expression: number | null;
        };
        /**
         * GroupActivityRow
         * @description Activity in each level of a sample column.
         */
        GroupActivityRow: {
            /** Level */
            level: string;
            /** Regulator */
            regulator: string;
            /** Mean */
            mean: number;
            /** Sd */
            sd: number;
            /**
             * Share Active
             * @description The share of the level's samples in which it is above its average.
             */
            share_active: number;
            /** N */
            n: number;
        };
        /**
         * InteractionRow
         * @description The listed protein interactions among a contrast's selected regulators or, with no error rate, its best.
         */
        InteractionRow: {
            /** Contrast */
            contrast: string;
            /** Regulator */
            regulator: string;
            /** Partner */
            partner: string;
            /**
             * Score
             * @description In the interaction file, from 0 to 1.
             */
            score: number | null;
            /**
             * Complex
             * @description The complex that both belong to, if any.
             */
            complex: string;
        };
        /**
         * LeadingTargetRow
         * @description The targets that add most to the scores of the findings, and of each contrast's best 20, strongest first.
         */
        LeadingTargetRow: {
            /** Contrast */
            contrast: string;
            /** Regulator */
            regulator: string;
            /** Target */
            target: string;
            /** Symbol */
            symbol: string;
            /** Log2 Fold Change */
            log2_fold_change: number | null;
            /**
             * Sign
             * @description 1 if the regulator is taken to activate it, -1 if to repress it.
             */
            sign: number;
            /**
             * Libraries
             * @description Those that list it as a target.
             */
            libraries: string;
            /**
             * Sources
             * @description The databases that the prior names for it.
             */
            sources: string;
            /** Pubmed Ids */
            pubmed_ids: string;
        };
        /**
         * MotifRow
         * @description The motifs that the evidence was made from: how often each base is at each position.
         */
        MotifRow: {
            /** Regulator */
            regulator: string;
            /**
             * Motif
             * @description Its id. A regulator may have several.
             */
            motif: string;
            /** Position */
            position: number;
            /** A */
            A: number;
            /** C */
            C: number;
            /** G */
            G: number;
            /** T */
            T: number;
        };
        /**
         * PathwayGroupActivityRow
         * @description Each pathway's activity in each level of a sample column.
         */
        PathwayGroupActivityRow: {
            /** Level */
            level: string;
            /** Collection */
            collection: string;
            /** Pathway */
            pathway: string;
            /** Mean */
            mean: number;
            /** Sd */
            sd: number;
            /** Share Active */
            share_active: number;
            /** N */
            n: number;
        };
        /**
         * PathwayLinkRow
         * @description The findings whose targets carry a selected pathway's genes. A link says nothing of which causes which.
         */
        PathwayLinkRow: {
            /** Contrast */
            contrast: string;
            /** Collection */
            collection: string;
            /** Pathway */
            pathway: string;
            /** Finding */
            finding: string;
            /**
             * Regulator
             * @description The member of the finding whose targets these are.
             */
            regulator: string;
            /**
             * Shared
             * @description How many genes clearly support both the pathway and the regulator.
             */
            shared: number;
            /**
             * Share
             * @description Their part of all that supports the pathway, from 0 to 1.
             */
            share: number;
            /**
             * Q Value
             * @description For an overlap this large by chance among the genes that clearly changed. It takes genes as independent.
             */
            q_value: number;
            /**
             * Genes
             * @description The shared genes that add most to the pathway, strongest first.
             */
            genes: string;
        };
        /**
         * PathwayRow
         * @description Each pathway or gene set in each contrast: by collection, and then strongest first.
         */
        PathwayRow: {
            /** Contrast */
            contrast: string;
            /**
             * Collection
             * @description The resource or file that it is from.
             */
            collection: string;
            /**
             * Pathway
             * @description As its collection names it.
             */
            pathway: string;
            /**
             * Score
             * @description Positive if it is more active in the case. For a cell type: how much more, in standard deviations.
             */
            score: number;
            /**
             * P Value
             * @description The larger of p_genes and p_replicates. Empty without replicates.
             */
            p_value: number | null;
            /**
             * Q Value
             * @description The false discovery rate at which it is selected, within its collection and over all collections.
             */
            q_value: number | null;
            /**
             * Selected
             * @description Its genes move more than other genes, and the replicates agree.
             */
            selected: boolean;
            /**
             * Genes
             * @description How many of its genes are measured.
             */
            genes: number;
            /**
             * Leading Genes
             * @description The genes that add most to its score, strongest first.
             */
            leading_genes: string;
            /**
             * Group
             * @description The strongest of the collection's sets that rest on the same genes. Read them as one.
             */
            group: string;
            /**
             * P Genes
             * @description Whether its genes move more than other genes. Alone it takes genes for replicates.
             */
            p_genes: number | null;
            /**
             * P Replicates
             * @description Whether the weighted sum of its genes differs between the replicates.
             */
            p_replicates: number | null;
        };
        /**
         * PathwayTimeCourseRow
         * @description Each pathway's activity over time.
         */
        PathwayTimeCourseRow: {
            /** Course */
            course: string;
            /** Collection */
            collection: string;
            /** Pathway */
            pathway: string;
            /** Time */
            time: number;
            /**
             * Activity
             * @description The change since the first time.
             */
            activity: number;
            /**
             * Low
             * @description With high, its 95% interval.
             */
            low: number | null;
            /** High */
            high: number | null;
            /**
             * Time Unit
             * @description Of the times in this row: min, pseudotime, or "as given" for the sheet's plain numbers.
             * @default
             */
            time_unit?: string;
        };
        /**
         * PathwayTimingRow
         * @description The pathways that change: by collection, and then in order of onset.
         */
        PathwayTimingRow: {
            /** Course */
            course: string;
            /** Collection */
            collection: string;
            /** Pathway */
            pathway: string;
            /**
             * Direction
             * @description 1 if it rises, -1 if it falls.
             */
            direction: number;
            /**
             * Onset
             * @description When it first reaches half of its largest change.
             */
            onset: number | null;
            /**
             * Onset Low
             * @description With onset_high, the 95% interval; likewise for the peak. Empty without replicates.
             */
            onset_low: number | null;
            /** Onset High */
            onset_high: number | null;
            /**
             * Peak
             * @description The measured time of its largest change.
             */
            peak: number | null;
            /** Peak Low */
            peak_low: number | null;
            /** Peak High */
            peak_high: number | null;
            /**
             * Time Unit
             * @description Of the times in this row: min, pseudotime, or "as given" for the sheet's plain numbers.
             * @default
             */
            time_unit?: string;
        };
        /**
         * QualityRow
         * @description Whether each sample is sound.
         */
        QualityRow: {
            /** Sample */
            sample: string;
            /**
             * Flags
             * @description Empty for a sound sample. Otherwise degraded, shallow, swap, duplicate or sex.
             */
            flags: string;
            /**
             * Note
             * @description What is wrong with it, in words.
             */
            note: string;
            /**
             * Group
             * @description The samples that it is expected to resemble.
             * @default
             */
            group?: string;
            /**
             * Weight
             * @description How much it counts in the comparisons. Only a degraded or shallow library counts for less than 1.
             */
            weight: number;
            /**
             * Depth
             * @description Its total count, if the values are counts.
             */
            depth: number | null;
            /**
             * Genes Detected
             * @description Genes with a count or abundance above zero, or else with a value.
             */
            genes_detected: number;
            /**
             * Correlation
             * @description Its median correlation with the other samples of its group.
             * @default null
             */
            correlation?: number | null;
            /**
             * Noise
             * @description The variance of its differences from its replicates, over that of the typical sample.
             * @default null
             */
            noise?: number | null;
            /**
             * Nearest
             * @description The sample that is most like it.
             * @default
             */
            nearest?: string;
            /**
             * Sex
             * @description As the genes of the Y chromosome and XIST show it.
             * @default
             * @enum {string}
             */
            sex?: "female" | "male" | "";
            /**
             * Pc1
             * @description Its place on the first principal component of the most variable genes; likewise PC2 and PC3.
             */
            PC1: number | null;
            /**
             * Pc2
             * @default null
             */
            PC2?: number | null;
            /**
             * Pc3
             * @default null
             */
            PC3?: number | null;
        };
        /**
         * RegulonRow
         * @description The known targets that were used.
         */
        RegulonRow: {
            /** Regulator */
            regulator: string;
            /** Target */
            target: string;
            /**
             * Weight
             * @description Negative for repression, and smaller for a target that has many regulators.
             */
            weight: number;
            /**
             * Learned
             * @description Present if the regulons were inferred from expression. For the same samples they give no error rate.
             * @default null
             */
            learned?: boolean | null;
        };
        /**
         * ShortlistRow
         * @description The regulators that are worth knocking down, best first.
         */
        ShortlistRow: {
            /** Contrast */
            contrast: string;
            /** Regulator */
            regulator: string;
            /** Score */
            score: number;
            /** Selected */
            selected: boolean;
            /** Reason */
            reason: string;
        };
        /**
         * SupportRow
         * @description What each library says of the findings, and of each contrast's best 20 regulators.
         */
        SupportRow: {
            /** Contrast */
            contrast: string;
            /** Regulator */
            regulator: string;
            /** Library */
            library: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "known targets" | "binding" | "co-expression";
            /**
             * Targets
             * @description How many of its targets in this library are measured.
             */
            targets: number;
            /**
             * Signed
             * @description How far they say up or down, in standard deviations of the library's regulators.
             */
            signed: number;
            /**
             * Unsigned
             * @description How far they change at all, likewise.
             */
            unsigned: number;
            /**
             * Contribution
             * @description The library's part in the size of the score.
             */
            contribution: number;
            /**
             * Agrees
             * @description This library alone speaks for the regulator.
             */
            agrees: boolean;
        };
        /**
         * TimeCourseRow
         * @description Each regulator's activity over time.
         */
        TimeCourseRow: {
            /** Course */
            course: string;
            /** Regulator */
            regulator: string;
            /** Time */
            time: number;
            /**
             * Activity
             * @description The change since the first time.
             */
            activity: number;
            /**
             * Low
             * @description With high, its 95% interval.
             */
            low: number | null;
            /** High */
            high: number | null;
            /**
             * Time Unit
             * @description Of the times in this row: min, pseudotime, or "as given" for the sheet's plain numbers.
             * @default
             */
            time_unit?: string;
        };
        /**
         * TimingRow
         * @description The regulators that change, in order of onset.
         */
        TimingRow: {
            /** Course */
            course: string;
            /** Regulator */
            regulator: string;
            /**
             * Direction
             * @description 1 if it rises, -1 if it falls.
             */
            direction: number;
            /**
             * Onset
             * @description When it first reaches half of its largest change.
             */
            onset: number | null;
            /**
             * Onset Low
             * @description With onset_high, the 95% interval; likewise for the peak. Empty without replicates.
             */
            onset_low: number | null;
            /** Onset High */
            onset_high: number | null;
            /**
             * Peak
             * @description The measured time of its largest change.
             */
            peak: number | null;
            /** Peak Low */
            peak_low: number | null;
            /** Peak High */
            peak_high: number | null;
            /**
             * Time Unit
             * @description Of the times in this row: min, pseudotime, or "as given" for the sheet's plain numbers.
             * @default
             */
            time_unit?: string;
            /**
             * Score
             * @description Its score at the time when that is largest.
             * @default null
             */
            score?: number | null;
            /**
             * Rank
             * @description 1 for the strongest of its course.
             * @default null
             */
            rank?: number | null;
            /**
             * Group
             * @description The regulator that leads its finding.
             * @default
             */
            group?: string;
        };
        /**
         * ActivityTables
         * @description The row of each table, by the table's name. The last three take their columns from the data.
         */
        ActivityTables: {
            activity: components["schemas"]["ActivityRow"];
            support: components["schemas"]["SupportRow"];
            leading_targets: components["schemas"]["LeadingTargetRow"];
            shortlist: components["schemas"]["ShortlistRow"];
            contrasts: components["schemas"]["ContrastRow"];
            regulons: components["schemas"]["RegulonRow"];
            motifs: components["schemas"]["MotifRow"];
            genes: components["schemas"]["GeneChangeRow"];
            group_activity: components["schemas"]["GroupActivityRow"];
            time_course: components["schemas"]["TimeCourseRow"];
            timing: components["schemas"]["TimingRow"];
            quality: components["schemas"]["QualityRow"];
            quality_components: components["schemas"]["ComponentRow"];
            sample_correlations: components["schemas"]["CorrelationRow"];
            pathways: components["schemas"]["PathwayRow"];
            pathway_links: components["schemas"]["PathwayLinkRow"];
            pathway_group_activity: components["schemas"]["PathwayGroupActivityRow"];
            pathway_time_course: components["schemas"]["PathwayTimeCourseRow"];
            pathway_timing: components["schemas"]["PathwayTimingRow"];
            interactions: components["schemas"]["InteractionRow"];
            complexes: components["schemas"]["ComplexRow"];
            /** Pathway Per Sample */
            pathway_per_sample: {
                [key: string]: string | number | null;
            };
            /** Samples */
            samples: {
                [key: string]: string | number | null;
            };
            /** Per Sample */
            per_sample: {
                [key: string]: string | number | null;
            };
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    list_datasets: {
        parameters: {
            query?: {
                kind?: ("expression" | "ppi" | "samples" | "regulators" | "id_map" | "reference" | "gene_sets" | "gene_table" | "edges" | "prior" | "evidence" | "orthologs" | "down_genes" | "background" | "motifs" | "sequences" | "annotation" | "peaks") | null;
                project?: string | null;
                /** @description Part of a name or a tag */
                search?: string;
                tag?: string;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_DatasetView_"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    upload_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": {
                    /**
                     * Kind
                     * @description Recognised from the content when not given.
                     */
                    kind?: ("expression" | "ppi" | "samples" | "regulators" | "id_map" | "reference" | "gene_sets" | "gene_table" | "edges" | "prior" | "evidence" | "orthologs" | "down_genes" | "background" | "motifs" | "sequences" | "annotation" | "peaks") | null;
                    /** Name */
                    name?: string | null;
                    /** Project */
                    project?: string | null;
                    /** Format: binary */
                    file: string;
                    /** @description ReadOptions, as JSON. */
                    options?: string;
                };
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    paste_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Pasted"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_dataset: {
        parameters: {
            query?: {
                /** @description Seconds to hold the answer back while the work is unfinished */
                wait?: number;
            };
            header?: never;
            path: {
                dataset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    change_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Labelling"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    reread_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Rereading"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_resources: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Catalogue"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_resources: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"][];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_runs: {
        parameters: {
            query?: {
                state?: ("queued" | "running" | "succeeded" | "failed" | "cancelled") | null;
                project?: string | null;
                /** @description Part of a name or a tag */
                search?: string;
                tag?: string;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_RunView_"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    submit_run: {
        parameters: {
            query?: {
                /** @description Seconds to wait for the data to be prepared, so as to refuse a bad run */
                wait?: number;
            };
            header?: {
                /** @description Sending a request again with its key adds no run */
                "Idempotency-Key"?: string | null;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RunRequest-Input"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunView"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    check_run: {
        parameters: {
            query?: {
                /** @description Seconds to hold the answer back while the work is unfinished */
                wait?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RunRequest-Input"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Check"];
                };
            };
            /** @description Not worked out yet */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Check"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_run: {
        parameters: {
            query?: {
                /** @description Seconds to hold the answer back while the work is unfinished */
                wait?: number;
            };
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunView"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    change_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Labelling"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunView"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    cancel_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunView"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    clone_run: {
        parameters: {
            query?: {
                /** @description Seconds to wait for the data to be prepared, so as to refuse a bad run */
                wait?: number;
            };
            header?: {
                /** @description Sending a request again with its key adds no run */
                "Idempotency-Key"?: string | null;
            };
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RunChanges"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunView"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_methods: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Methods"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_examples: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Example"][];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    load_example: {
        parameters: {
            query?: {
                project?: string | null;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LoadedExample"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    score_regulators: {
        parameters: {
            query?: {
                /** @description Seconds to wait for the data to be prepared, so as to refuse a bad run */
                wait?: number;
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunView"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_anndata: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv; charset=utf-8": unknown;
                    "text/tab-separated-values; charset=utf-8": unknown;
                    "application/graphml+xml": unknown;
                    "text/plain; charset=utf-8": unknown;
                    "application/json": unknown;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": unknown;
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    find_binding: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BindingRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_projects: {
        parameters: {
            query?: {
                search?: string;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ProjectView_"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_project: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewProject"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectView"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_project: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectView"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_project: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    change_project: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProjectChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectView"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    set_member: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Membership"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectView"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    add_member: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Membership"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectView"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    remove_member: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
                user_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_networks: {
        parameters: {
            query?: {
                without_run?: boolean;
                without_activity?: boolean;
                project?: string | null;
                /** @description Part of a name or a tag */
                search?: string;
                tag?: string;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_NetworkEntry_"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_network: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NetworkDetail"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_network: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    change_network: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Renaming"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NetworkEntry"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_links: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_LinkView_"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_link: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewLink"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedLink"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    revoke_link: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                link_id: string;
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_run_files: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunFile"][];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    count_edges: {
        parameters: {
            query?: {
                /** @description True keeps the network that the method stands behind; false, the rest of the ranking. */
                selected?: boolean | null;
                /** @description Columns, such as `predicted` or `between_groups`, whose edges count as selected too. */
                include?: string[];
                /** @description Only this many best edges of the whole ranking. */
                top?: number | null;
                min_score?: number | null;
                max_q?: number | null;
                min_stability?: number | null;
                sign?: ("positive" | "negative") | null;
                /** @description Member methods that must each agree. */
                methods?: string[];
                /** @description How many member methods must agree. */
                min_methods?: number;
                /** @description A member agrees when it ranks the edge this well. By default, the number of selected edges. */
                method_top?: number | null;
                /** @description Columns that must be true, such as `ppi` or `directed`. */
                flags?: string[];
                /** @description Columns that must be false. */
                without?: string[];
                /** @description Known edges that the data support, contradict in sign, or do not show. */
                support?: ("supported" | "contradicted" | "not_seen") | null;
                genes?: string[];
                /** @description Which end of an edge must be among `genes`. Either end of an undirected edge counts as regulator and target. */
                role?: "either" | "both" | "regulator" | "target";
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EdgeCounts"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_edges: {
        parameters: {
            query?: {
                /** @description True keeps the network that the method stands behind; false, the rest of the ranking. */
                selected?: boolean | null;
                /** @description Columns, such as `predicted` or `between_groups`, whose edges count as selected too. */
                include?: string[];
                /** @description Only this many best edges of the whole ranking. */
                top?: number | null;
                min_score?: number | null;
                max_q?: number | null;
                min_stability?: number | null;
                sign?: ("positive" | "negative") | null;
                /** @description Member methods that must each agree. */
                methods?: string[];
                /** @description How many member methods must agree. */
                min_methods?: number;
                /** @description A member agrees when it ranks the edge this well. By default, the number of selected edges. */
                method_top?: number | null;
                /** @description Columns that must be true, such as `ppi` or `directed`. */
                flags?: string[];
                /** @description Columns that must be false. */
                without?: string[];
                /** @description Known edges that the data support, contradict in sign, or do not show. */
                support?: ("supported" | "contradicted" | "not_seen") | null;
                genes?: string[];
                /** @description Which end of an edge must be among `genes`. Either end of an undirected edge counts as regulator and target. */
                role?: "either" | "both" | "regulator" | "target";
                /** @description `rank` or any column. Genes sort by label, and empty values come last. */
                sort?: string;
                descending?: boolean;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Edge_"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_edge_card: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                rank: number;
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EdgeCard"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_genes: {
        parameters: {
            query?: {
                /** @description True keeps the network that the method stands behind; false, the rest of the ranking. */
                selected?: boolean | null;
                /** @description Columns, such as `predicted` or `between_groups`, whose edges count as selected too. */
                include?: string[];
                /** @description Only this many best edges of the whole ranking. */
                top?: number | null;
                min_score?: number | null;
                max_q?: number | null;
                min_stability?: number | null;
                sign?: ("positive" | "negative") | null;
                /** @description Member methods that must each agree. */
                methods?: string[];
                /** @description How many member methods must agree. */
                min_methods?: number;
                /** @description A member agrees when it ranks the edge this well. By default, the number of selected edges. */
                method_top?: number | null;
                /** @description Columns that must be true, such as `ppi` or `directed`. */
                flags?: string[];
                /** @description Columns that must be false. */
                without?: string[];
                /** @description Known edges that the data support, contradict in sign, or do not show. */
                support?: ("supported" | "contradicted" | "not_seen") | null;
                genes?: string[];
                /** @description Which end of an edge must be among `genes`. Either end of an undirected edge counts as regulator and target. */
                role?: "either" | "both" | "regulator" | "target";
                offset?: number;
                limit?: number;
                sort?: "label" | "degree" | "out_degree" | "in_degree" | "is_regulator";
                descending?: boolean;
                /** @description Part of an id, symbol or alias. */
                search?: string;
                /** @description Also list the genes that have no edge under the filter. */
                unconnected?: boolean;
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Gene_"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_gene_card: {
        parameters: {
            query: {
                /** @description True keeps the network that the method stands behind; false, the rest of the ranking. */
                selected?: boolean | null;
                /** @description Columns, such as `predicted` or `between_groups`, whose edges count as selected too. */
                include?: string[];
                /** @description Only this many best edges of the whole ranking. */
                top?: number | null;
                min_score?: number | null;
                max_q?: number | null;
                min_stability?: number | null;
                sign?: ("positive" | "negative") | null;
                /** @description Member methods that must each agree. */
                methods?: string[];
                /** @description How many member methods must agree. */
                min_methods?: number;
                /** @description A member agrees when it ranks the edge this well. By default, the number of selected edges. */
                method_top?: number | null;
                /** @description Columns that must be true, such as `ppi` or `directed`. */
                flags?: string[];
                /** @description Columns that must be false. */
                without?: string[];
                /** @description Known edges that the data support, contradict in sign, or do not show. */
                support?: ("supported" | "contradicted" | "not_seen") | null;
                genes?: string[];
                /** @description Which end of an edge must be among `genes`. Either end of an undirected edge counts as regulator and target. */
                role?: "either" | "both" | "regulator" | "target";
                id: string;
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GeneCard"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    search_genes: {
        parameters: {
            query: {
                q: string;
                limit?: number;
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SearchResult"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    match_genes: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PastedList"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MatchedList"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_subgraph: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SubgraphRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subgraph"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    find_paths: {
        parameters: {
            query: {
                /** @description True keeps the network that the method stands behind; false, the rest of the ranking. */
                selected?: boolean | null;
                /** @description Columns, such as `predicted` or `between_groups`, whose edges count as selected too. */
                include?: string[];
                /** @description Only this many best edges of the whole ranking. */
                top?: number | null;
                min_score?: number | null;
                max_q?: number | null;
                min_stability?: number | null;
                sign?: ("positive" | "negative") | null;
                /** @description Member methods that must each agree. */
                methods?: string[];
                /** @description How many member methods must agree. */
                min_methods?: number;
                /** @description A member agrees when it ranks the edge this well. By default, the number of selected edges. */
                method_top?: number | null;
                /** @description Columns that must be true, such as `ppi` or `directed`. */
                flags?: string[];
                /** @description Columns that must be false. */
                without?: string[];
                /** @description Known edges that the data support, contradict in sign, or do not show. */
                support?: ("supported" | "contradicted" | "not_seen") | null;
                genes?: string[];
                /** @description Which end of an edge must be among `genes`. Either end of an undirected edge counts as regulator and target. */
                role?: "either" | "both" | "regulator" | "target";
                source: string;
                target: string;
                /** @description Follow directed edges from regulator to target only. */
                directed?: boolean;
                limit?: number;
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Paths"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_regulators: {
        parameters: {
            query?: {
                /** @description True keeps the network that the method stands behind; false, the rest of the ranking. */
                selected?: boolean | null;
                /** @description Columns, such as `predicted` or `between_groups`, whose edges count as selected too. */
                include?: string[];
                /** @description Only this many best edges of the whole ranking. */
                top?: number | null;
                min_score?: number | null;
                max_q?: number | null;
                min_stability?: number | null;
                sign?: ("positive" | "negative") | null;
                /** @description Member methods that must each agree. */
                methods?: string[];
                /** @description How many member methods must agree. */
                min_methods?: number;
                /** @description A member agrees when it ranks the edge this well. By default, the number of selected edges. */
                method_top?: number | null;
                /** @description Columns that must be true, such as `ppi` or `directed`. */
                flags?: string[];
                /** @description Columns that must be false. */
                without?: string[];
                /** @description Known edges that the data support, contradict in sign, or do not show. */
                support?: ("supported" | "contradicted" | "not_seen") | null;
                genes?: string[];
                /** @description Which end of an edge must be among `genes`. Either end of an undirected edge counts as regulator and target. */
                role?: "either" | "both" | "regulator" | "target";
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RegulatorPage"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_heatmap: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["HeatmapRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Heatmap"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    match_gene_table: {
        parameters: {
            query: {
                dataset: string;
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MatchedTable"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_fold_changes: {
        parameters: {
            query?: {
                column?: string[] | null;
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OwnValues-Output"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_degrees: {
        parameters: {
            query?: {
                /** @description True keeps the network that the method stands behind; false, the rest of the ranking. */
                selected?: boolean | null;
                /** @description Columns, such as `predicted` or `between_groups`, whose edges count as selected too. */
                include?: string[];
                /** @description Only this many best edges of the whole ranking. */
                top?: number | null;
                min_score?: number | null;
                max_q?: number | null;
                min_stability?: number | null;
                sign?: ("positive" | "negative") | null;
                /** @description Member methods that must each agree. */
                methods?: string[];
                /** @description How many member methods must agree. */
                min_methods?: number;
                /** @description A member agrees when it ranks the edge this well. By default, the number of selected edges. */
                method_top?: number | null;
                /** @description Columns that must be true, such as `ppi` or `directed`. */
                flags?: string[];
                /** @description Columns that must be false. */
                without?: string[];
                /** @description Known edges that the data support, contradict in sign, or do not show. */
                support?: ("supported" | "contradicted" | "not_seen") | null;
                genes?: string[];
                /** @description Which end of an edge must be among `genes`. Either end of an undirected edge counts as regulator and target. */
                role?: "either" | "both" | "regulator" | "target";
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Degrees"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    rank_by_closeness: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ClosenessRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Closeness"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    evaluate_network: {
        parameters: {
            query: {
                /**
                 * @description `known` scores the reference's regulators against the reference's genes, which suits a partly known network.
                 *     `all` scores every ordered pair of genes. `auto` takes `all` only if the reference names every gene of the network
                 *     and the network lets most genes regulate.
                 */
                pairs?: "auto" | "known" | "all";
                /** @description How many of the best edges count as ranked. */
                top?: number;
                /** @description Also score the edges that the run was given as its prior. That is circular, and flatters the run. */
                keep_prior?: boolean;
                /** @description The id of an uploaded reference network. */
                reference: string;
                /** @description The id of an uploaded reference or prior, whose edges count neither as right nor as wrong. */
                exclude?: string | null;
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Evaluation"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    compare_networks: {
        parameters: {
            query: {
                /** @description True keeps the network that the method stands behind; false, the rest of the ranking. */
                selected?: boolean | null;
                /** @description Columns, such as `predicted` or `between_groups`, whose edges count as selected too. */
                include?: string[];
                /** @description Only this many best edges of the whole ranking. */
                top?: number | null;
                min_score?: number | null;
                max_q?: number | null;
                min_stability?: number | null;
                sign?: ("positive" | "negative") | null;
                /** @description Member methods that must each agree. */
                methods?: string[];
                /** @description How many member methods must agree. */
                min_methods?: number;
                /** @description A member agrees when it ranks the edge this well. By default, the number of selected edges. */
                method_top?: number | null;
                /** @description Columns that must be true, such as `ppi` or `directed`. */
                flags?: string[];
                /** @description Columns that must be false. */
                without?: string[];
                /** @description Known edges that the data support, contradict in sign, or do not show. */
                support?: ("supported" | "contradicted" | "not_seen") | null;
                genes?: string[];
                /** @description Which end of an edge must be among `genes`. Either end of an undirected edge counts as regulator and target. */
                role?: "either" | "both" | "regulator" | "target";
                /** @description The id of the second network. */
                other: string;
                /** @description How many edges of each of the three kinds to list. */
                limit?: number;
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Comparison"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_comparison: {
        parameters: {
            query: {
                /** @description True keeps the network that the method stands behind; false, the rest of the ranking. */
                selected?: boolean | null;
                /** @description Columns, such as `predicted` or `between_groups`, whose edges count as selected too. */
                include?: string[];
                /** @description Only this many best edges of the whole ranking. */
                top?: number | null;
                min_score?: number | null;
                max_q?: number | null;
                min_stability?: number | null;
                sign?: ("positive" | "negative") | null;
                /** @description Member methods that must each agree. */
                methods?: string[];
                /** @description How many member methods must agree. */
                min_methods?: number;
                /** @description A member agrees when it ranks the edge this well. By default, the number of selected edges. */
                method_top?: number | null;
                /** @description Columns that must be true, such as `ppi` or `directed`. */
                flags?: string[];
                /** @description Columns that must be false. */
                without?: string[];
                /** @description Known edges that the data support, contradict in sign, or do not show. */
                support?: ("supported" | "contradicted" | "not_seen") | null;
                genes?: string[];
                /** @description Which end of an edge must be among `genes`. Either end of an undirected edge counts as regulator and target. */
                role?: "either" | "both" | "regulator" | "target";
                /** @description The id of the second network. */
                other: string;
                /** @description How many edges of each of the three kinds to list. */
                limit?: number;
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv; charset=utf-8": unknown;
                    "text/tab-separated-values; charset=utf-8": unknown;
                    "application/graphml+xml": unknown;
                    "text/plain; charset=utf-8": unknown;
                    "application/json": unknown;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": unknown;
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_network: {
        parameters: {
            query?: {
                /** @description True keeps the network that the method stands behind; false, the rest of the ranking. */
                selected?: boolean | null;
                /** @description Columns, such as `predicted` or `between_groups`, whose edges count as selected too. */
                include?: string[];
                /** @description Only this many best edges of the whole ranking. */
                top?: number | null;
                min_score?: number | null;
                max_q?: number | null;
                min_stability?: number | null;
                sign?: ("positive" | "negative") | null;
                /** @description Member methods that must each agree. */
                methods?: string[];
                /** @description How many member methods must agree. */
                min_methods?: number;
                /** @description A member agrees when it ranks the edge this well. By default, the number of selected edges. */
                method_top?: number | null;
                /** @description Columns that must be true, such as `ppi` or `directed`. */
                flags?: string[];
                /** @description Columns that must be false. */
                without?: string[];
                /** @description Known edges that the data support, contradict in sign, or do not show. */
                support?: ("supported" | "contradicted" | "not_seen") | null;
                genes?: string[];
                /** @description Which end of an edge must be among `genes`. Either end of an undirected edge counts as regulator and target. */
                role?: "either" | "both" | "regulator" | "target";
                /** @description `rank` or any column. Genes sort by label, and empty values come last. */
                sort?: string;
                descending?: boolean;
                format?: "tsv" | "graphml" | "sif" | "cx2" | "cyjs" | "xlsx" | "gmt";
                /** @description The id of a saved view, to export in place of the filtered ranking. */
                view?: string | null;
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv; charset=utf-8": unknown;
                    "text/tab-separated-values; charset=utf-8": unknown;
                    "application/graphml+xml": unknown;
                    "text/plain; charset=utf-8": unknown;
                    "application/json": unknown;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": unknown;
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_view: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ExportRequest"];
            };
        };
        responses: {
            /** @description The file */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv; charset=utf-8": unknown;
                    "text/tab-separated-values; charset=utf-8": unknown;
                    "application/graphml+xml": unknown;
                    "text/plain; charset=utf-8": unknown;
                    "application/json": unknown;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": unknown;
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_tables: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv; charset=utf-8": unknown;
                    "text/tab-separated-values; charset=utf-8": unknown;
                    "application/graphml+xml": unknown;
                    "text/plain; charset=utf-8": unknown;
                    "application/json": unknown;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": unknown;
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_methods_text: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MethodsText"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_report: {
        parameters: {
            query?: {
                view?: string | null;
                /** @description By default, the run's name */
                title?: string;
                /** @description An uploaded GMT file, for enrichment */
                gene_sets?: string | null;
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/html": string;
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    report_view: {
        parameters: {
            query?: {
                /** @description By default, the run's name */
                title?: string;
                /** @description An uploaded GMT file, for enrichment */
                gene_sets?: string | null;
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ViewState-Input"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/html": string;
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_trajectories: {
        parameters: {
            query: {
                gene: string[];
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trajectories"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_trajectories: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv; charset=utf-8": unknown;
                    "text/tab-separated-values; charset=utf-8": unknown;
                    "application/graphml+xml": unknown;
                    "text/plain; charset=utf-8": unknown;
                    "application/json": unknown;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": unknown;
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    predict_what_if: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Clamp"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Prediction"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_tables: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TableInfo"][];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_table_rows: {
        parameters: {
            query?: {
                /** @description The columns to give. By default, all. */
                column?: string[];
                /** @description `COLUMN=VALUE`. Repeat a column to keep any of several values. */
                where?: string[];
                sort?: string | null;
                descending?: boolean;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                table: string;
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_dict_str__JsonValue__"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_table_column: {
        parameters: {
            query: {
                column: string;
            };
            header?: never;
            path: {
                table: string;
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": unknown;
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_table: {
        parameters: {
            query?: {
                /** @description The columns to give. By default, all. */
                column?: string[];
                /** @description `COLUMN=VALUE`. Repeat a column to keep any of several values. */
                where?: string[];
                sort?: string | null;
                descending?: boolean;
                format?: "tsv" | "csv" | "xlsx";
            };
            header?: never;
            path: {
                table: string;
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv; charset=utf-8": unknown;
                    "text/tab-separated-values; charset=utf-8": unknown;
                    "application/graphml+xml": unknown;
                    "text/plain; charset=utf-8": unknown;
                    "application/json": unknown;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": unknown;
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_figure: {
        parameters: {
            query?: {
                /** @description In pixels. The height follows. */
                width?: number;
                contrast?: string;
                regulator?: string;
                /** @description A condition's time course, or a network's series. */
                course?: string;
                /** @description The sample column to group or colour by. Empty for none. */
                column?: string | null;
                /** @description Of pathways. */
                collection?: string;
                pathway?: string;
                /** @description How many rows, or in a dot plot how many for each column. */
                count?: number | null;
                /** @description In a dot plot, every selected regulator. */
                all_selected?: boolean;
                /** @description A row for each regulator, rather than for each finding. */
                one_by_one?: boolean;
                /** @description A network's genes. For an edge, the regulator and then the target. */
                gene?: string[];
                format?: "json" | ("svg" | "pdf" | "png" | "tsv");
            };
            header?: never;
            path: {
                figure: "bars" | "dot_plot" | "by_group" | "heat_map" | "volcano" | "genes" | "events" | "curves" | "regulator_curves" | "logo" | "pathways" | "pathway_by_group" | "pathway_dot_plot" | "pathway_curves" | "components" | "correlations" | "depth" | "genes_detected" | "regulators" | "edge" | "expression" | "expression_over_time" | "expression_heat_map";
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Drawing"] | null;
                    "image/svg+xml": unknown;
                    "application/pdf": unknown;
                    "image/png": unknown;
                    "text/tab-separated-values; charset=utf-8": unknown;
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    draw_figure: {
        parameters: {
            query?: {
                format?: "json" | ("svg" | "pdf" | "png" | "tsv");
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ComponentsPlot"] | components["schemas"]["HistogramPlot"] | components["schemas"]["SpreadsPlot"] | components["schemas"]["LibrariesPlot"] | components["schemas"]["CorrelationsPlot"] | components["schemas"]["DegreePlot"] | components["schemas"]["AccuracyPlot"] | components["schemas"]["ResponsePlot"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Drawing"] | null;
                    "image/svg+xml": unknown;
                    "application/pdf": unknown;
                    "image/png": unknown;
                    "text/tab-separated-values; charset=utf-8": unknown;
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    combine_networks: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CombineRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnalysisStatus"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    start_analysis: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CentralityRequest"] | components["schemas"]["ModulesRequest"] | components["schemas"]["MotifsRequest"] | components["schemas"]["EnrichmentRequest"] | components["schemas"]["DifferentialRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnalysisStatus"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_analysis: {
        parameters: {
            query?: {
                /** @description Seconds to hold the answer back while the work is unfinished */
                wait?: number;
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnalysisStatus"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_analysis: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    cancel_analysis: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnalysisStatus"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_views: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ViewEntry_"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    save_view: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                network_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ViewRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["View"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_view: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                view_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["View"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    replace_view: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                view_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ViewRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["View"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_view: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                view_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    log_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Login"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    log_out: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_account: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    change_password: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PasswordChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_invitation: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    accept_invitation: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FirstPassword"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_tokens: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_TokenView_"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_token: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewToken"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedToken"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    revoke_token: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                token_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_users: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Account_"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    invite_user: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewUser"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Invitation"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    change_user: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                user_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["UserChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    reset_password: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                user_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Invitation"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_ownerless_projects: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_OwnerlessProject_"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    hand_over_project: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewOwner"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_readiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_problems: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": string[];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_status: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Status"];
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_metrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description A problem */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A problem */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
}
