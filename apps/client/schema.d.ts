// Written by "npm run generate" from the OpenAPI document.
export interface paths {
    "/v1/admin/orgs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List organizations, oldest first
         * @description It takes the admin key.
         */
        get: operations["AdminController_list"];
        put?: never;
        /**
         * Create an organization
         * @description It takes the admin key.
         */
        post: operations["AdminController_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/orgs/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get an organization
         * @description It takes the admin key.
         */
        get: operations["AdminController_get"];
        put?: never;
        post?: never;
        /**
         * Erase an organization, with all that it stored
         * @description It takes the admin key.
         */
        delete: operations["AdminController_erase"];
        options?: never;
        head?: never;
        /**
         * Change an organization's name, plan and settings
         * @description It takes the admin key.
         */
        patch: operations["AdminController_edit"];
        trace?: never;
    };
    "/v1/admin/orgs/{id}/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Create an API key for an organization
         * @description It takes the admin key.
         */
        post: operations["AdminController_createKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List who changed what, newest first
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        get: operations["AuditController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the API keys that have not been revoked
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        get: operations["CredentialsController_listKeys"];
        put?: never;
        /**
         * Create an API key
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        post: operations["CredentialsController_createKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/keys/{id}": {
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
         * Revoke an API key, and the tokens that it made
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        delete: operations["CredentialsController_revokeKey"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Create a token for one end user's browser or phone
         * @description An end user's token cannot call it.
         */
        post: operations["CredentialsController_createToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/account/settings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get the organization's settings
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        get: operations["SettingsController_get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change the organization's settings
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        patch: operations["SettingsController_edit"];
        trace?: never;
    };
    "/v1/support/escalate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Write to support
         * @description A credential needs the scope `write`. An end user's token cannot call it.
         */
        post: operations["AccountController_escalate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{userId}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export an end user's files
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        get: operations["UsersController_export"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{userId}": {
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
         * Erase an end user's files, and all that is known of them
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        delete: operations["UsersController_erase"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List assets
         * @description A credential needs the scope `read`.
         */
        get: operations["AssetsController_list"];
        put?: never;
        /**
         * Upload a file, fetch a URL, or register a direct upload
         * @description A credential needs the scope `upload`.
         */
        post: operations["UploadController_upload"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/{id}/file": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Replace an asset's file, keeping its id, its URLs, its tags and its metadata
         * @description A credential needs the scope `write`.
         */
        put: operations["UploadController_replace"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/{id}/versions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List an asset's earlier files
         * @description A credential needs the scope `read`.
         */
        get: operations["UploadController_versions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/{id}/versions/{version}/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make an earlier file the asset's next version
         * @description A credential needs the scope `write`.
         */
        post: operations["UploadController_restoreVersion"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/presigned": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a URL to PUT a file to
         * @description A credential needs the scope `upload`.
         */
        get: operations["DirectController_presign"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/upload/sign": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make a pending asset, and a URL to PUT its file to
         * @description A credential needs the scope `upload`.
         */
        post: operations["DirectController_sign"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/upload/resumable": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Begin a resumable upload (TUS 1.0)
         * @description A credential needs the scope `upload`.
         */
        post: operations["DirectController_begin"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/upload/resumable/tus-uploads/{id}": {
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
         * Give up a resumable upload
         * @description A credential needs the scope `upload`.
         */
        delete: operations["DirectController_terminate"];
        options?: never;
        /**
         * Ask how far a resumable upload has come
         * @description A credential needs the scope `upload`.
         */
        head: operations["DirectController_offset"];
        /**
         * Send more of a resumable upload
         * @description A credential needs the scope `upload`.
         */
        patch: operations["DirectController_append"];
        trace?: never;
    };
    "/v1/upload/presets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List upload presets
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        get: operations["UploadPresetsController_list"];
        put?: never;
        /**
         * Create an upload preset
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        post: operations["UploadPresetsController_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/upload/presets/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get an upload preset
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        get: operations["UploadPresetsController_get"];
        put?: never;
        post?: never;
        /**
         * Delete an upload preset, and end its tokens
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        delete: operations["UploadPresetsController_remove"];
        options?: never;
        head?: never;
        /**
         * Change an upload preset, for the tokens that have it already too
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        patch: operations["UploadPresetsController_edit"];
        trace?: never;
    };
    "/v1/sources": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List sources
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        get: operations["SourcesController_list"];
        put?: never;
        /**
         * Put a bucket or a web server at a folder
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        post: operations["SourcesController_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sources/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a source, with its progress and its failures
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        get: operations["SourcesController_get"];
        put?: never;
        post?: never;
        /**
         * Delete a source, and trash its linked assets
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        delete: operations["SourcesController_remove"];
        options?: never;
        head?: never;
        /**
         * Change a source's address, credentials or settings
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        patch: operations["SourcesController_edit"];
        trace?: never;
    };
    "/v1/sources/{id}/sync": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Bring a source's assets in line with its listing
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        post: operations["SourcesController_sync"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sources/{id}/purge": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Have a source's files checked again at their next request
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        post: operations["SourcesController_purge"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dam/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Record an event on an asset
         * @description A credential needs the scope `write`.
         */
        post: operations["DamController_addEvent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dam/{assetId}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List an asset's events, oldest first
         * @description A credential needs the scope `read`.
         */
        get: operations["DamController_listEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dam/relationships": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Relate two assets
         * @description A credential needs the scope `write`.
         */
        post: operations["DamController_relate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dam/{assetId}/relationships": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List an asset's relationships, in both directions
         * @description A credential needs the scope `read`.
         */
        get: operations["DamController_listRelationships"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dam/relationships/{id}": {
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
         * Delete a relationship
         * @description A credential needs the scope `write`.
         */
        delete: operations["DamController_unrelate"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dam/groups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List groups
         * @description A credential needs the scope `read`.
         */
        get: operations["GroupsController_list"];
        put?: never;
        /**
         * Create a group
         * @description A credential needs the scope `write`.
         */
        post: operations["GroupsController_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dam/groups/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a group
         * @description A credential needs the scope `read`.
         */
        get: operations["GroupsController_get"];
        put?: never;
        post?: never;
        /**
         * Delete a group, but not its assets
         * @description A credential needs the scope `write`.
         */
        delete: operations["GroupsController_remove"];
        options?: never;
        head?: never;
        /**
         * Change a group
         * @description A credential needs the scope `write`.
         */
        patch: operations["GroupsController_edit"];
        trace?: never;
    };
    "/v1/dam/groups/{id}/assets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Add assets to a group
         * @description A credential needs the scope `write`.
         */
        post: operations["GroupsController_addAssets"];
        /**
         * Take assets out of a group
         * @description A credential needs the scope `write`.
         */
        delete: operations["GroupsController_removeAssets"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/merge": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Give one asset its copies' tags, groups, names, missing fields and strictest access, and trash the copies
         * @description A credential needs the scope `write`.
         */
        post: operations["LifecycleController_merge"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/debug/s3": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Check the object store
         * @description A credential needs the scope `read`. An end user's token cannot call it.
         */
        get: operations["AssetsController_checkStorage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get an asset
         * @description A credential needs the scope `read`.
         */
        get: operations["AssetsController_get"];
        put?: never;
        post?: never;
        /**
         * Trash an asset, or delete it for good
         * @description A credential needs the scope `write`.
         */
        delete: operations["LifecycleController_delete"];
        options?: never;
        head?: never;
        /**
         * Change an asset
         * @description A credential needs the scope `write`.
         */
        patch: operations["LifecycleController_edit"];
        trace?: never;
    };
    "/v1/folders": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the folders in a folder
         * @description A credential needs the scope `read`.
         */
        get: operations["FoldersController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/bulk-update": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make the same change to up to 1,000 assets
         * @description A credential needs the scope `write`.
         */
        post: operations["LifecycleController_editMany"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/bulk-delete": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Trash several assets, or delete them for good
         * @description A credential needs the scope `write`.
         */
        post: operations["LifecycleController_deleteMany"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/{id}/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Restore an asset from the trash
         * @description A credential needs the scope `write`.
         */
        post: operations["LifecycleController_restore"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/bulk-restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Restore several assets
         * @description A credential needs the scope `write`.
         */
        post: operations["LifecycleController_restoreMany"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Search by keyword or by meaning
         * @description A credential needs the scope `read`.
         */
        post: operations["SearchController_find"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/search/image": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Find assets that look like a picture, which is not kept
         * @description A credential needs the scope `read`.
         */
        post: operations["SearchController_findByPicture"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/duplicates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List pictures that are resized, saved again or lightly cropped copies of each other
         * @description A credential needs the scope `read`.
         */
        get: operations["SearchController_listDuplicates"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/{id}/similar": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Find similar assets
         * @description A credential needs the scope `read`.
         */
        get: operations["SearchController_findSimilar"];
        put?: never;
        /**
         * Find similar assets, with filters
         * @description A credential needs the scope `read`.
         */
        post: operations["SearchController_filterSimilar"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/backgrounds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List backgrounds
         * @description A credential needs the scope `read`. An end user's token cannot call it.
         */
        get: operations["BackgroundsController_list"];
        put?: never;
        /**
         * Make a background of a picture
         * @description A credential needs the scope `write`. An end user's token cannot call it.
         */
        post: operations["BackgroundsController_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/backgrounds/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a background
         * @description A credential needs the scope `read`. An end user's token cannot call it.
         */
        get: operations["BackgroundsController_get"];
        put?: never;
        post?: never;
        /**
         * Delete a background, but not its picture
         * @description A credential needs the scope `write`. An end user's token cannot call it.
         */
        delete: operations["BackgroundsController_remove"];
        options?: never;
        head?: never;
        /**
         * Change a background
         * @description A credential needs the scope `write`. An end user's token cannot call it.
         */
        patch: operations["BackgroundsController_edit"];
        trace?: never;
    };
    "/v1/assets/{id}/download": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download the stored file
         * @description A credential needs the scope `read`.
         */
        get: operations["AssetsController_download"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/{id}/render": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Render an asset
         * @description A credential needs the scope `read`.
         */
        get: operations["LinksController_render"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/seo/{id}/{seoString}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Render an asset, under a name of your choice
         * @description A credential needs the scope `read`.
         */
        get: operations["LinksController_renderNamed"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/fetch": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Render a remote picture
         * @description A credential needs the scope `read`.
         */
        get: operations["LinksController_fetch"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/{id}/sign-delivery": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sign a delivery URL
         * @description A credential needs the scope `read`.
         */
        post: operations["LinksController_signDelivery"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sign": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Get a link to the stored file, which ends if the asset is trashed, blocked or replaced
         * @description A credential needs the scope `read`.
         */
        post: operations["LinksController_signOriginal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/transformations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List named transformations
         * @description A credential needs the scope `read`.
         */
        get: operations["TransformationsController_list"];
        put?: never;
        /**
         * Create a named transformation
         * @description A credential needs the scope `write`. An end user's token cannot call it.
         */
        post: operations["TransformationsController_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/transformations/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a named transformation
         * @description A credential needs the scope `read`.
         */
        get: operations["TransformationsController_get"];
        /**
         * Overwrite a named transformation
         * @description A credential needs the scope `write`. An end user's token cannot call it.
         */
        put: operations["TransformationsController_replace"];
        post?: never;
        /**
         * Delete a named transformation
         * @description A credential needs the scope `write`. An end user's token cannot call it.
         */
        delete: operations["TransformationsController_remove"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/{id}/analyze": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Run ingest again, or some of its stages
         * @description A credential needs the scope `write`.
         */
        post: operations["AnalysisController_analyze"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/{id}/summarize": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Get the summary, or have one made
         * @description A credential needs the scope `write`.
         */
        post: operations["AnalysisController_summarize"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/moderation/pending": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the assets that are held for review
         * @description A credential needs the scope `read`. An end user's token cannot call it.
         */
        get: operations["AnalysisController_pending"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/{id}/moderation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Approve or reject a held asset
         * @description A credential needs the scope `write`. An end user's token cannot call it.
         */
        post: operations["AnalysisController_decide"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/analysis": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Get the analysis of up to 200 assets
         * @description A credential needs the scope `read`.
         */
        post: operations["AssetsController_analysis"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rekognition/faces/{faceId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Name a face, and in time the same person's others
         * @description A credential needs the scope `write`.
         */
        put: operations["FacesController_name"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rekognition/faces/{faceId}/name": {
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
         * Clear the name of one face
         * @description A credential needs the scope `write`.
         */
        delete: operations["FacesController_clear"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/people": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List people, named or not, those with the most faces first
         * @description A credential needs the scope `read`.
         */
        get: operations["PeopleController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/people/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a person
         * @description A credential needs the scope `read`.
         */
        get: operations["PeopleController_get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Name all of a person's faces, or clear their name
         * @description A credential needs the scope `write`.
         */
        patch: operations["PeopleController_rename"];
        trace?: never;
    };
    "/v1/people/{id}/merge": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Merge other groups of faces into this person
         * @description A credential needs the scope `write`.
         */
        post: operations["PeopleController_merge"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/people/{id}/faces": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List a person's faces, the clearest first
         * @description A credential needs the scope `read`.
         */
        get: operations["PeopleController_faces"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/people/{id}/faces/{faceId}": {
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
         * Take a wrong face out. The answer is the new person that it becomes
         * @description A credential needs the scope `write`.
         */
        delete: operations["PeopleController_takeOut"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/generate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make a picture from a description
         * @description A credential needs the scope `upload`.
         */
        post: operations["GenerationController_generate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/{id}/stream/{file}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get an HLS playlist, beginning with playlist.m3u8
         * @description A credential needs the scope `read`.
         */
        get: operations["PlaylistsController_playlist"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/assets/{id}/adaptive-stream": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make an HLS stream of a video
         * @description A credential needs the scope `write`.
         */
        post: operations["StreamingController_submit"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/jobs/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a job
         * @description A credential needs the scope `read`.
         */
        get: operations["StreamingController_job"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/notifications/stream": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow events as they happen
         * @description A credential needs the scope `read`.
         */
        get: operations["StreamController_stream"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List webhooks
         * @description A credential needs the scope `read`. An end user's token cannot call it.
         */
        get: operations["WebhooksController_list"];
        put?: never;
        /**
         * Create a webhook
         * @description A credential needs the scope `write`. An end user's token cannot call it.
         */
        post: operations["WebhooksController_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{id}": {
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
         * Delete a webhook
         * @description A credential needs the scope `write`. An end user's token cannot call it.
         */
        delete: operations["WebhooksController_remove"];
        options?: never;
        head?: never;
        /**
         * Change a webhook
         * @description A credential needs the scope `write`. An end user's token cannot call it.
         */
        patch: operations["WebhooksController_edit"];
        trace?: never;
    };
    "/v1/webhooks/{id}/deliveries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List deliveries and their attempts, newest first
         * @description A credential needs the scope `read`. An end user's token cannot call it.
         */
        get: operations["WebhooksController_deliveries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{id}/deliveries/{deliveryId}/replay": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send a delivery again
         * @description A credential needs the scope `write`. An end user's token cannot call it.
         */
        post: operations["WebhooksController_replay"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/usage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get usage by type
         * @description A credential needs the scope `read`. An end user's token cannot call it.
         */
        get: operations["AccountController_usage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/account/stats": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get storage, this month's costs and the prices
         * @description A credential needs the scope `read`. An end user's token cannot call it.
         */
        get: operations["AccountController_stats"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/mcp": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Model Context Protocol, over Streamable HTTP */
        post: operations["AgentsController_serveMcp"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/a2a": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Agent2Agent 1.0, over JSON-RPC. The card is at /.well-known/agent-card.json */
        post: operations["AgentsController_serveA2a"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/cloudinary/credentials": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Create a credential for Cloudinary's SDKs
         * @description A credential needs the scope `manage`. An end user's token cannot call it.
         */
        post: operations["CloudinaryCredentialsController_create"];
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
        Error: {
            message: string;
            error?: string;
            code?: string;
            statusCode?: number;
            /**
             * @description The retail value of this call, unless that is switched off.
             * @example $0.0000
             */
            cost?: string;
        };
        Organization: {
            name: string;
            /** @description Names it in path URLs. Default: made from its name. */
            slug: string;
            /** @description On these host names, its URLs need no prefix and no slug. */
            hosts: {
                /** Format: hostname */
                name: string;
                /**
                 * @description The form of its URLs.
                 * @default safelight
                 * @enum {string}
                 */
                dialect: "safelight" | "cloudinary" | "imgix" | "imgproxy";
            }[];
            /** @description Dollars that are free each month. Null is unlimited. */
            allowance: number | null;
            /** @description The most dollars that it can spend in a month. */
            cap: number | null;
            /** @description The same for each end user. */
            userCap: number | null;
            /** @description Whether it may go past its allowance. */
            billingMethod: boolean;
            /** @description Whether every delivery URL needs a signature. */
            strict: boolean;
            /** @description Whether its answers carry `cost`. */
            showCost: boolean;
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
        };
        Analysis: {
            /** @description One sentence. Of a picture, it can serve as alt text. */
            summaryShort?: string;
            summaryLong?: string;
            /** @description The model that wrote them, or `excerpt` where they are the file’s own sentences. */
            summaryModel?: string;
            labels?: {
                name: string;
                /** @description From 0 to 100. */
                confidence: number;
            }[];
            /** @enum {string} */
            style?: "photo" | "illustration" | "screenshot" | "document" | "diagram";
            faces?: {
                faceId: string;
                name: string | null;
                /** @description From 0 to 100. */
                confidence: number;
                /** @description In fractions of the upright picture. */
                boundingBox: {
                    left: number;
                    top: number;
                    width: number;
                    height: number;
                };
                /** @description In a video, the second of the frame that `boundingBox` belongs to. */
                time?: number;
                /** @description In a video, the seconds in which the face is seen. */
                spans?: {
                    start: number;
                    end: number;
                }[];
                /** @description In a video, where the face is in the poster, if it is there. */
                posterBox?: {
                    left: number;
                    top: number;
                    width: number;
                    height: number;
                };
            }[];
            /** @description In the order of `faces`. The pose, in degrees, is estimated from five points. */
            faceDetails?: {
                faceId: string;
                eyesOpen: boolean | null;
                smile: boolean | null;
                poseYaw: number;
                poseRoll: number;
            }[];
            /** @description Each from 0 to 100. */
            quality?: {
                sharpness: number;
                brightness: number;
                contrast: number;
                clipping: number;
            };
            /** @description Of the speech, such as `en`. */
            language?: string;
            moderation?: {
                flagged: boolean;
                categories: {
                    name: string;
                    /** @description From 0 to 100. */
                    confidence: number;
                }[];
                model: string | null;
                /** @description Why it is held, if no model could judge it. */
                reason?: string;
                /** @enum {string} */
                decision?: "approve" | "reject";
            };
            /** @description Of a document, or by OCR: its first 100,000 characters. */
            text?: string;
            transcript?: {
                start: number;
                end: number;
                text: string;
            }[];
        };
        UploadPreset: {
            /** @description Starts of MIME types, such as `image/`. The bytes decide what a file is. */
            types?: string[];
            maxBytes?: number;
            /** @description Added to the upload's own. */
            tags?: string[];
            /** @description It wins over the upload's own. */
            metadata?: {
                [key: string]: unknown;
            };
            /** @description Each field that is given wins over the upload's own, but cannot turn off its moderation. */
            config?: {
                auto_tag?: boolean;
                auto_summarize?: boolean;
                quality_metrics?: boolean;
                antivirus_scan?: boolean;
                content_moderation?: boolean;
                remove_background?: boolean;
                adaptive_stream?: boolean;
                location_lookup?: boolean;
                vectorize?: boolean;
                /**
                 * @description An uploader's latest file goes ahead of their earlier ones, unless it is `bulk`.
                 * @enum {string}
                 */
                priority?: "interactive" | "bulk";
                /** @description Renders to make at once, such as `w=300&q=80; w=800`. */
                render_on_upload?: string;
            };
            requiresSignature?: boolean;
            /** @description Its tokens may set paths under this folder. Without it, they may set none. */
            folder?: string;
            /** Format: uuid */
            id: string;
            name: string;
            /** Format: date-time */
            createdAt: string;
        };
        Source: {
            /** Format: uuid */
            id: string;
            folder: string;
            url?: string;
            s3?: {
                url: string;
                region: string;
                bucket: string;
                prefix: string;
            };
            /** @description Only `safelight up --link` makes such a source. */
            localFolder?: string;
            /**
             * @description `link`, the default, leaves originals where they are. `copy` stores them too.
             * @enum {string}
             */
            mode: "link" | "copy";
            /** @description Whether its assets are served without a signature. Default: true for a web server, and false for a bucket. */
            public: boolean;
            /** @description As an upload's. */
            config: {
                auto_tag?: boolean;
                auto_summarize?: boolean;
                quality_metrics?: boolean;
                antivirus_scan?: boolean;
                content_moderation?: boolean;
                remove_background?: boolean;
                adaptive_stream?: boolean;
                location_lookup?: boolean;
                vectorize?: boolean;
                /**
                 * @description An uploader's latest file goes ahead of their earlier ones, unless it is `bulk`.
                 * @enum {string}
                 */
                priority?: "interactive" | "bulk";
                /** @description Renders to make at once, such as `w=300&q=80; w=800`. */
                render_on_upload?: string;
            };
            /** @description After this long, a request checks a linked file again. Default: an hour. */
            revalidateSeconds: number;
            /** @description Repeats the sync of a bucket. */
            syncEverySeconds: number | null;
            assetCount: number;
            /** @description Those of its assets whose ingest has not ended, or that are yet to be copied. */
            pendingCount: number;
            sync: {
                /**
                 * @description It is `running` until each file that it found has passed or failed its checks.
                 * @enum {string}
                 */
                status: "idle" | "running" | "completed" | "failed";
                added: number;
                changed: number;
                removed: number;
                /** @description The files that are failing at present. */
                failed: number;
                /** @description Why it failed, or why it trashed nothing. */
                message: string | null;
                /** Format: date-time */
                startedAt: string | null;
            };
            /** @description The first 50 files that are failing. */
            failures: {
                path: string;
                /** Format: uuid */
                assetId: string | null;
                reason: string;
            }[];
            /** Format: date-time */
            createdAt: string;
        };
        AssetEvent: {
            assetId: string;
            /** @description Free text, such as `COMMENT_ADDED`. */
            eventType: string;
            /**
             * @description Any JSON object.
             * @default {}
             */
            eventData: {
                [key: string]: unknown;
            };
            /** Format: uuid */
            id: string;
            orgId: string;
            userId: string;
            /** Format: date-time */
            createdAt: string;
        };
        Relationship: {
            sourceAssetId: string;
            targetAssetId: string;
            /** @description Free text, such as `REPLACES`. */
            relationshipType: string;
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
        };
        Group: {
            name: string;
            /**
             * @description Any JSON object.
             * @default {}
             */
            metadata: {
                [key: string]: unknown;
            };
            /** Format: uuid */
            id: string;
            userId: string;
            /** @description In the order they were added, less those in the trash. */
            assetIds: string[];
            /** Format: date-time */
            createdAt: string;
        };
        Asset: {
            /** Format: uuid */
            id: string;
            /** @enum {string} */
            status: "pending_upload" | "queued" | "active" | "completed" | "failed" | "infected" | "pending_moderation" | "rejected" | "trashed";
            /** @description From the bytes, once the `probe` stage is done; until then, as it was sent. */
            mimeType: string;
            originalName: string;
            title: string | null;
            /** @description The delivery URL. Append render parameters, such as `?w=600&fmt=webp`. */
            url: string | null;
            thumbnailUrl: string;
            path: string | null;
            /** @description The same as `url`, by its path. */
            pathUrl: string | null;
            /** @description It starts at 1, and rises with each new file. */
            version: number;
            /**
             * Format: uuid
             * @description The source that it was found in.
             */
            sourceId: string | null;
            focalPoint: {
                x: number;
                y: number;
            } | null;
            tags: string[];
            metadata: {
                [key: string]: unknown;
            };
            userId: string;
            orgId: string;
            size: number;
            /** @description Of the upright picture. */
            width: number | null;
            /** @description Of the upright picture; of one frame, if it is animated. */
            height: number | null;
            /** @description A ThumbHash placeholder, in base64. */
            thumbhash: string | null;
            /** @description Up to five main colours, as `#rrggbb`, the commonest first. */
            colors: string[];
            /**
             * Format: date-time
             * @description The instant. Where the zone is not known, the camera's clock as UTC.
             */
            captureDate: string | null;
            /** @description The camera's own clock, such as `2024-03-01T07:00:00`. Null where only the instant is known. */
            captureLocalTime: string | null;
            /** @description Such as `+09:00`. Null where the zone is not known. */
            captureOffset: string | null;
            cameraMake: string | null;
            cameraModel: string | null;
            location: {
                lat: number;
                lon: number;
            } | null;
            /** @description The nearest town, its region and its country. */
            locationString: string | null;
            /** @description The file's EXIF, IPTC and XMP tags, by their names in ExifTool. */
            exif: {
                [key: string]: unknown;
            } | null;
            /** @description The same as `exif`. */
            rawExif: {
                [key: string]: unknown;
            } | null;
            /** @description In seconds. */
            duration: number | null;
            pageCount: number | null;
            /** @description The same as `ai.summaryShort`. */
            summary: string | null;
            /** @description What ingest has found. A field is there only if its stage has run. */
            ai: components["schemas"]["Analysis"];
            /** @description The same as `ai`. */
            aiAnalysis: components["schemas"]["Analysis"];
            cutout: {
                model: string;
                /** @description It needs a credential or a signature. */
                url: string;
            } | null;
            hlsStream: {
                url: string;
                renditions: {
                    width: number;
                    height: number;
                }[];
            } | null;
            /** @description SHA-256, in hexadecimal. */
            fileHash: string | null;
            embeddingModel: string | null;
            /** @description How each ingest stage went. */
            stages: {
                [key: string]: {
                    /** @enum {string} */
                    status: "pending" | "done" | "skipped" | "failed";
                    reason?: string;
                };
            };
            requiresSignature: boolean;
            /** Format: date-time */
            expires_at: string | null;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            updatedAt: string;
        };
        Hit: {
            /** Format: uuid */
            id: string;
            /** @enum {string} */
            status: "pending_upload" | "queued" | "active" | "completed" | "failed" | "infected" | "pending_moderation" | "rejected" | "trashed";
            /** @description From the bytes, once the `probe` stage is done; until then, as it was sent. */
            mimeType: string;
            originalName: string;
            title: string | null;
            /** @description The delivery URL. Append render parameters, such as `?w=600&fmt=webp`. */
            url: string | null;
            thumbnailUrl: string;
            path: string | null;
            /** @description The same as `url`, by its path. */
            pathUrl: string | null;
            /** @description It starts at 1, and rises with each new file. */
            version: number;
            /**
             * Format: uuid
             * @description The source that it was found in.
             */
            sourceId: string | null;
            focalPoint: {
                x: number;
                y: number;
            } | null;
            tags: string[];
            metadata: {
                [key: string]: unknown;
            };
            userId: string;
            orgId: string;
            size: number;
            /** @description Of the upright picture. */
            width: number | null;
            /** @description Of the upright picture; of one frame, if it is animated. */
            height: number | null;
            /** @description A ThumbHash placeholder, in base64. */
            thumbhash: string | null;
            /** @description Up to five main colours, as `#rrggbb`, the commonest first. */
            colors: string[];
            /**
             * Format: date-time
             * @description The instant. Where the zone is not known, the camera's clock as UTC.
             */
            captureDate: string | null;
            /** @description The camera's own clock, such as `2024-03-01T07:00:00`. Null where only the instant is known. */
            captureLocalTime: string | null;
            /** @description Such as `+09:00`. Null where the zone is not known. */
            captureOffset: string | null;
            cameraMake: string | null;
            cameraModel: string | null;
            location: {
                lat: number;
                lon: number;
            } | null;
            /** @description The nearest town, its region and its country. */
            locationString: string | null;
            /** @description The file's EXIF, IPTC and XMP tags, by their names in ExifTool. */
            exif: {
                [key: string]: unknown;
            } | null;
            /** @description The same as `exif`. */
            rawExif: {
                [key: string]: unknown;
            } | null;
            /** @description In seconds. */
            duration: number | null;
            pageCount: number | null;
            /** @description The same as `ai.summaryShort`. */
            summary: string | null;
            /** @description What ingest has found. A field is there only if its stage has run. */
            ai: components["schemas"]["Analysis"];
            /** @description The same as `ai`. */
            aiAnalysis: components["schemas"]["Analysis"];
            cutout: {
                model: string;
                /** @description It needs a credential or a signature. */
                url: string;
            } | null;
            hlsStream: {
                url: string;
                renditions: {
                    width: number;
                    height: number;
                }[];
            } | null;
            /** @description SHA-256, in hexadecimal. */
            fileHash: string | null;
            embeddingModel: string | null;
            /** @description How each ingest stage went. */
            stages: {
                [key: string]: {
                    /** @enum {string} */
                    status: "pending" | "done" | "skipped" | "failed";
                    reason?: string;
                };
            };
            requiresSignature: boolean;
            /** Format: date-time */
            expires_at: string | null;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            updatedAt: string;
            /** @description From 0 to 1. */
            matchScore: number;
            /** @description The same as `matchScore`. */
            score: number;
            /** @description Where in a video, a recording or a document, best first. */
            moments?: {
                start?: number;
                end?: number;
                page?: number;
                text?: string;
                score: number;
            }[];
        };
        Background: {
            name: string;
            /** @description A picture of the tenant. */
            assetId: string;
            /**
             * @description Any JSON object.
             * @default {}
             */
            metadata: {
                [key: string]: unknown;
            };
            /**
             * Format: uuid
             * @description For `bg_asset=`.
             */
            id: string;
            /** Format: date-time */
            createdAt: string;
        };
        Transformation: {
            name: string;
            /** @description For `t=` in a delivery URL. */
            alias: string;
            /** @description Render parameters. */
            commands: {
                [key: string]: unknown;
            };
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
        };
        Person: {
            /** Format: uuid */
            id: string;
            name: string | null;
            /**
             * Format: uuid
             * @description The clearest face, which `thumbnailUrl` shows.
             */
            faceId: string;
            faceCount: number;
            assetCount: number;
            /** @description A render of the face. */
            thumbnailUrl: string;
        };
        Webhook: {
            id: number;
            url: string;
            /** @description Such as `asset.processed`, `face.propagation.*` or `*`. */
            events: string[];
            config: {
                include_embeddings: boolean;
                include_text: boolean;
            };
            /** Format: date-time */
            createdAt: string;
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
    AdminController_list: {
        parameters: {
            query?: {
                page?: number;
                limit?: number;
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List organizations, oldest first */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        orgs: components["schemas"]["Organization"][];
                        pagination: {
                            page: number;
                            limit: number;
                            total: number;
                        };
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AdminController_create: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "acme",
                 *       "allowance": 5,
                 *       "cap": 100
                 *     }
                 */
                "application/json": {
                    name: string;
                    /** @description Names it in path URLs. Default: made from its name. */
                    slug?: string;
                    /** @description On these host names, its URLs need no prefix and no slug. */
                    hosts?: {
                        /** Format: hostname */
                        name: string;
                        /**
                         * @description The form of its URLs.
                         * @default safelight
                         * @enum {string}
                         */
                        dialect?: "safelight" | "cloudinary" | "imgix" | "imgproxy";
                    }[];
                    /** @description Dollars that are free each month. Null is unlimited. */
                    allowance?: number | null;
                    /** @description The most dollars that it can spend in a month. */
                    cap?: number | null;
                    /** @description The same for each end user. */
                    userCap?: number | null;
                    /** @description Whether it may go past its allowance. */
                    billingMethod?: boolean;
                    /** @description Whether every delivery URL needs a signature. */
                    strict?: boolean;
                    /** @description Whether its answers carry `cost`. */
                    showCost?: boolean;
                    /** @description The same as `showCost`. */
                    cost?: boolean;
                };
            };
        };
        responses: {
            /** @description Create an organization */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name: string;
                        /** @description Names it in path URLs. Default: made from its name. */
                        slug: string;
                        /** @description On these host names, its URLs need no prefix and no slug. */
                        hosts: {
                            /** Format: hostname */
                            name: string;
                            /**
                             * @description The form of its URLs.
                             * @default safelight
                             * @enum {string}
                             */
                            dialect: "safelight" | "cloudinary" | "imgix" | "imgproxy";
                        }[];
                        /** @description Dollars that are free each month. Null is unlimited. */
                        allowance: number | null;
                        /** @description The most dollars that it can spend in a month. */
                        cap: number | null;
                        /** @description The same for each end user. */
                        userCap: number | null;
                        /** @description Whether it may go past its allowance. */
                        billingMethod: boolean;
                        /** @description Whether every delivery URL needs a signature. */
                        strict: boolean;
                        /** @description Whether its answers carry `cost`. */
                        showCost: boolean;
                        /** Format: uuid */
                        id: string;
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description The name, the slug or a host is taken */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AdminController_get: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Get an organization */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name: string;
                        /** @description Names it in path URLs. Default: made from its name. */
                        slug: string;
                        /** @description On these host names, its URLs need no prefix and no slug. */
                        hosts: {
                            /** Format: hostname */
                            name: string;
                            /**
                             * @description The form of its URLs.
                             * @default safelight
                             * @enum {string}
                             */
                            dialect: "safelight" | "cloudinary" | "imgix" | "imgproxy";
                        }[];
                        /** @description Dollars that are free each month. Null is unlimited. */
                        allowance: number | null;
                        /** @description The most dollars that it can spend in a month. */
                        cap: number | null;
                        /** @description The same for each end user. */
                        userCap: number | null;
                        /** @description Whether it may go past its allowance. */
                        billingMethod: boolean;
                        /** @description Whether every delivery URL needs a signature. */
                        strict: boolean;
                        /** @description Whether its answers carry `cost`. */
                        showCost: boolean;
                        /** Format: uuid */
                        id: string;
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such organization */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AdminController_erase: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Erase an organization, with all that it stored */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such organization */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AdminController_edit: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "allowance": 5,
                 *       "cap": 100
                 *     }
                 */
                "application/json": {
                    name?: string;
                    /** @description Names it in path URLs. Default: made from its name. */
                    slug?: string;
                    /** @description On these host names, its URLs need no prefix and no slug. */
                    hosts?: {
                        /** Format: hostname */
                        name: string;
                        /**
                         * @description The form of its URLs.
                         * @default safelight
                         * @enum {string}
                         */
                        dialect?: "safelight" | "cloudinary" | "imgix" | "imgproxy";
                    }[];
                    /** @description Dollars that are free each month. Null is unlimited. */
                    allowance?: number | null;
                    /** @description The most dollars that it can spend in a month. */
                    cap?: number | null;
                    /** @description The same for each end user. */
                    userCap?: number | null;
                    /** @description Whether it may go past its allowance. */
                    billingMethod?: boolean;
                    /** @description Whether every delivery URL needs a signature. */
                    strict?: boolean;
                    /** @description Whether its answers carry `cost`. */
                    showCost?: boolean;
                    /** @description The same as `showCost`. */
                    cost?: boolean;
                };
            };
        };
        responses: {
            /** @description Change an organization's name, plan and settings */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name: string;
                        /** @description Names it in path URLs. Default: made from its name. */
                        slug: string;
                        /** @description On these host names, its URLs need no prefix and no slug. */
                        hosts: {
                            /** Format: hostname */
                            name: string;
                            /**
                             * @description The form of its URLs.
                             * @default safelight
                             * @enum {string}
                             */
                            dialect: "safelight" | "cloudinary" | "imgix" | "imgproxy";
                        }[];
                        /** @description Dollars that are free each month. Null is unlimited. */
                        allowance: number | null;
                        /** @description The most dollars that it can spend in a month. */
                        cap: number | null;
                        /** @description The same for each end user. */
                        userCap: number | null;
                        /** @description Whether it may go past its allowance. */
                        billingMethod: boolean;
                        /** @description Whether every delivery URL needs a signature. */
                        strict: boolean;
                        /** @description Whether its answers carry `cost`. */
                        showCost: boolean;
                        /** Format: uuid */
                        id: string;
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such organization */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The name, the slug or a host is taken */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AdminController_createKey: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "web server",
                 *       "scopes": [
                 *         "read",
                 *         "upload"
                 *       ]
                 *     }
                 */
                "application/json": {
                    /** @default default */
                    name?: string;
                    /** @description Default: `read`, `upload` and `write`. Never more than the caller has. */
                    scopes?: ("read" | "upload" | "write" | "manage")[];
                    /**
                     * Format: date-time
                     * @description Default: never.
                     */
                    expiresAt?: string | null;
                };
            };
        };
        responses: {
            /** @description Create an API key for an organization */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        name: string;
                        /** @description Shown only this once. */
                        apiKey: string;
                        scopes: ("read" | "upload" | "write" | "manage")[];
                        /** Format: date-time */
                        expiresAt: string | null;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such organization */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AuditController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `id` of the last entry of the page before. */
                before?: number;
                assetId?: string;
                action?: string;
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List who changed what, newest first */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        entries: {
                            id: number;
                            /** Format: date-time */
                            at: string;
                            /** @description Such as `asset.trashed` or `key.created`. */
                            action: string;
                            /** Format: uuid */
                            keyId: string | null;
                            /** @description Who did it. Of `user.erased` and `user.exported`, to whom it was done. */
                            userId: string;
                            /** Format: uuid */
                            assetId?: string;
                            /** @description The id of anything but an asset that was changed. */
                            subject?: string;
                        }[];
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    CredentialsController_listKeys: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List the API keys that have not been revoked */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        keys: {
                            /** Format: uuid */
                            id: string;
                            name: string;
                            scopes: ("read" | "upload" | "write" | "manage")[];
                            /** Format: date-time */
                            expiresAt: string | null;
                            /** @description The key's first characters. */
                            prefix: string;
                            /** Format: date-time */
                            createdAt: string;
                            /**
                             * Format: date-time
                             * @description To within a minute. A use of one of its tokens counts.
                             */
                            lastUsedAt: string | null;
                        }[];
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    CredentialsController_createKey: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "web server",
                 *       "scopes": [
                 *         "read",
                 *         "upload"
                 *       ]
                 *     }
                 */
                "application/json": {
                    /** @default default */
                    name?: string;
                    /** @description Default: `read`, `upload` and `write`. Never more than the caller has. */
                    scopes?: ("read" | "upload" | "write" | "manage")[];
                    /**
                     * Format: date-time
                     * @description Default: never.
                     */
                    expiresAt?: string | null;
                };
            };
        };
        responses: {
            /** @description Create an API key */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        name: string;
                        /** @description Shown only this once. */
                        apiKey: string;
                        scopes: ("read" | "upload" | "write" | "manage")[];
                        /** Format: date-time */
                        expiresAt: string | null;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    CredentialsController_revokeKey: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Revoke an API key, and the tokens that it made */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such key */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    CredentialsController_createToken: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "userId": "ann",
                 *       "scopes": [
                 *         "read",
                 *         "upload"
                 *       ]
                 *     }
                 */
                "application/json": {
                    userId: string;
                    /** @description Default: `read` and `upload`. Never `manage`. */
                    scopes?: ("read" | "upload" | "write" | "manage")[];
                    /**
                     * @description Seconds.
                     * @default 3600
                     */
                    expiresIn?: number;
                    /** @description The name or the id of an upload preset. */
                    preset?: string;
                };
            };
        };
        responses: {
            /** @description Create a token for one end user's browser or phone */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        token: string;
                        /** Format: date-time */
                        expiresAt: string;
                        scopes: ("read" | "upload" | "write" | "manage")[];
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    SettingsController_get: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Get the organization's settings */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description The pages that may call from a browser. Null or an empty list is any. */
                        allowedOrigins: string[] | null;
                        /**
                         * @description Whose files an upload's bytes are matched with.
                         * @enum {string}
                         */
                        deduplicate: "organization" | "user";
                        /**
                         * @description With `named`, an unsigned URL may hold only `t`, `w`, `dpr`, `fmt` and `v`.
                         * @enum {string}
                         */
                        unsignedTransformations: "any" | "named";
                        /** @description Names the organization in path URLs. */
                        slug: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    SettingsController_edit: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "deduplicate": "organization"
                 *     }
                 */
                "application/json": {
                    /** @description The pages that may call from a browser. Null or an empty list is any. */
                    allowedOrigins?: string[] | null;
                    /**
                     * @description Whose files an upload's bytes are matched with.
                     * @enum {string}
                     */
                    deduplicate?: "organization" | "user";
                    /**
                     * @description With `named`, an unsigned URL may hold only `t`, `w`, `dpr`, `fmt` and `v`.
                     * @enum {string}
                     */
                    unsignedTransformations?: "any" | "named";
                    /** @description The source's secure URL token. Null removes it. */
                    imgixToken?: string | null;
                    /** @description `IMGPROXY_KEY`. Null removes it. */
                    imgproxyKey?: string | null;
                    /** @description `IMGPROXY_SALT`. Null removes it. */
                    imgproxySalt?: string | null;
                };
            };
        };
        responses: {
            /** @description Change the organization's settings */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description The pages that may call from a browser. Null or an empty list is any. */
                        allowedOrigins: string[] | null;
                        /**
                         * @description Whose files an upload's bytes are matched with.
                         * @enum {string}
                         */
                        deduplicate: "organization" | "user";
                        /**
                         * @description With `named`, an unsigned URL may hold only `t`, `w`, `dpr`, `fmt` and `v`.
                         * @enum {string}
                         */
                        unsignedTransformations: "any" | "named";
                        /** @description Names the organization in path URLs. */
                        slug: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AccountController_escalate: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "subject": "A question",
                 *       "message": "How do I raise my cap?"
                 *     }
                 */
                "application/json": {
                    subject: string;
                    /** @default  */
                    headline?: string;
                    message: string;
                };
            };
        };
        responses: {
            /** @description Write to support */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    UsersController_export: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A ZIP of their originals, with their records in `assets.json` */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    UsersController_erase: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Erase an end user's files, and all that is known of them */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AssetsController_list: {
        parameters: {
            query?: {
                page?: number;
                limit?: number;
                /** @description `added` is the time of upload; `created` that of capture, else of upload. `title` falls back on the name. */
                sort?: "added-desc" | "added-asc" | "created-desc" | "created-asc" | "name-asc" | "name-desc" | "title-asc" | "title-desc";
                /** @description The `nextCursor` of the page before, in place of `page`. */
                cursor?: string;
                /** @description Top-level fields, separated by commas. Each asset then has only these and `id`. */
                fields?: string;
                /** @description An exact tag. */
                tag?: string;
                /** @description The start of a MIME type, such as `image/`. */
                type?: string;
                /** @description Words that the file name contains, whatever their case and accents. */
                search?: string;
                /** @description An exact path. */
                path?: string;
                /** @description Those whose path is under this folder. */
                folder?: string;
                /** @description `false` leaves out the assets of the folders in `folder`. */
                recursive?: string;
                /** @description One end user's assets. */
                userId?: string;
                /** @description The value of `metadata.albumId`. */
                albumId?: string;
                /** @description `trashed` lists the trash, which is otherwise left out. */
                status?: "pending_upload" | "queued" | "active" | "completed" | "failed" | "infected" | "pending_moderation" | "rejected" | "trashed";
                ingestKeyId?: string | "none";
                metadataField?: string;
                metadataValue?: string;
                /** @description A JSON object. Every key must have its value, or one of its list. A dotted key descends. */
                metadata?: string;
                /** @description A JSON array of up to 10 `{metadata}` blocks, of which one must match. */
                anyOf?: string;
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List assets */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Asset"][];
                        pagination: {
                            page: number;
                            limit: number;
                            total: number;
                            /** @description The `cursor` of the next page. Null at the end. */
                            nextCursor: string | null;
                        };
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    UploadController_upload: {
        parameters: {
            query?: {
                /** @description `true` deletes the asset after 24 hours. */
                ephemeral?: string;
                /** @description When the asset is deleted for good. */
                expires_at?: string;
            };
            header?: {
                /** @description For 24 hours, a repeat gets the first answer for free. The same key with another request is a 422. */
                "Idempotency-Key"?: string;
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "file": "",
                 *       "tags": "holiday"
                 *     }
                 */
                "multipart/form-data": {
                    /**
                     * Format: binary
                     * @description In a form only.
                     */
                    file?: string;
                    /** @description An address to fetch the file from. */
                    url?: string;
                    /** @description The key of a direct upload, to register it. */
                    s3Key?: string;
                    originalName?: string;
                    /** @description Such as `products/red-shoe`. No other asset may have it. */
                    path?: string;
                    /** @description If an asset has the path, this file becomes its next version. */
                    overwrite?: boolean;
                    /** @default [] */
                    tags?: string[];
                    metadata?: string | {
                        [key: string]: unknown;
                    };
                    config?: string | {
                        /**
                         * @description Labels, style, faces, and text in pictures and scans.
                         * @default true
                         */
                        auto_tag?: boolean;
                        /**
                         * @description Summaries and transcripts.
                         * @default true
                         */
                        auto_summarize?: boolean;
                        /**
                         * @description Sharpness and exposure, and `faceDetails`.
                         * @default true
                         */
                        quality_metrics?: boolean;
                        /**
                         * @description Scan for malware.
                         * @default true
                         */
                        antivirus_scan?: boolean;
                        /**
                         * @description Hold a file with an unsafe picture, frame, page or cover for review.
                         * @default false
                         */
                        content_moderation?: boolean;
                        /**
                         * @description Make the cutout now, not at its first use.
                         * @default false
                         */
                        remove_background?: boolean;
                        /**
                         * @description Make an HLS stream of a video.
                         * @default false
                         */
                        adaptive_stream?: boolean;
                        /**
                         * @description Name the place at the GPS position.
                         * @default true
                         */
                        location_lookup?: boolean;
                        /**
                         * Format: date-time
                         * @description When the asset is deleted for good.
                         */
                        expires_at?: string | null;
                        /**
                         * @description Embed the picture, for `ai` search and similar assets.
                         * @default true
                         */
                        vectorize?: boolean;
                        /**
                         * @description An uploader's latest file goes ahead of their earlier ones, unless it is `bulk`.
                         * @enum {string}
                         */
                        priority?: "interactive" | "bulk";
                        /** @description Renders to make at once, such as `w=300&q=80; w=800`. */
                        render_on_upload?: string;
                    };
                    /** @description The text of the file's XMP sidecar, whose tags win over the file's own. */
                    sidecar?: string;
                    /** @description No URL of it works unsigned, from the first moment. */
                    requiresSignature?: boolean;
                    /** @description `false` always makes a new asset. It still shares a stored file, for free. */
                    deduplicate?: boolean;
                };
                /**
                 * @example {
                 *       "url": "https://example.com/photo.jpg",
                 *       "tags": [
                 *         "holiday"
                 *       ]
                 *     }
                 */
                "application/json": {
                    /**
                     * Format: binary
                     * @description In a form only.
                     */
                    file?: string;
                    /** @description An address to fetch the file from. */
                    url?: string;
                    /** @description The key of a direct upload, to register it. */
                    s3Key?: string;
                    originalName?: string;
                    /** @description Such as `products/red-shoe`. No other asset may have it. */
                    path?: string;
                    /** @description If an asset has the path, this file becomes its next version. */
                    overwrite?: boolean;
                    /** @default [] */
                    tags?: string[];
                    /**
                     * @description Any JSON object.
                     * @default {}
                     */
                    metadata?: {
                        [key: string]: unknown;
                    };
                    /** @default {} */
                    config?: {
                        /**
                         * @description Labels, style, faces, and text in pictures and scans.
                         * @default true
                         */
                        auto_tag?: boolean;
                        /**
                         * @description Summaries and transcripts.
                         * @default true
                         */
                        auto_summarize?: boolean;
                        /**
                         * @description Sharpness and exposure, and `faceDetails`.
                         * @default true
                         */
                        quality_metrics?: boolean;
                        /**
                         * @description Scan for malware.
                         * @default true
                         */
                        antivirus_scan?: boolean;
                        /**
                         * @description Hold a file with an unsafe picture, frame, page or cover for review.
                         * @default false
                         */
                        content_moderation?: boolean;
                        /**
                         * @description Make the cutout now, not at its first use.
                         * @default false
                         */
                        remove_background?: boolean;
                        /**
                         * @description Make an HLS stream of a video.
                         * @default false
                         */
                        adaptive_stream?: boolean;
                        /**
                         * @description Name the place at the GPS position.
                         * @default true
                         */
                        location_lookup?: boolean;
                        /**
                         * Format: date-time
                         * @description When the asset is deleted for good.
                         */
                        expires_at?: string | null;
                        /**
                         * @description Embed the picture, for `ai` search and similar assets.
                         * @default true
                         */
                        vectorize?: boolean;
                        /**
                         * @description An uploader's latest file goes ahead of their earlier ones, unless it is `bulk`.
                         * @enum {string}
                         */
                        priority?: "interactive" | "bulk";
                        /** @description Renders to make at once, such as `w=300&q=80; w=800`. */
                        render_on_upload?: string;
                    };
                    /** @description The text of the file's XMP sidecar, whose tags win over the file's own. */
                    sidecar?: string;
                    /** @description No URL of it works unsigned, from the first moment. */
                    requiresSignature?: boolean;
                    /** @description `false` always makes a new asset. It still shares a stored file, for free. */
                    deduplicate?: boolean;
                };
            };
        };
        responses: {
            /** @description The tenant has these bytes, or this s3Key, already. This is the uploader's asset of them. Or the asset at the path was overwritten */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        url: string | null;
                        message: string;
                        /** @description Of an asset that was overwritten. */
                        version?: number;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description Stored, and queued for ingest */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        url: string | null;
                        message: string;
                        /** @description Of an asset that was overwritten. */
                        version?: number;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description The file is empty or missing, or a field is wrong */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The s3Key is not one of the caller's uploads, or `render_on_upload` asks for more than the caller may */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The path is in use */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The file is past the limit */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The file is of a type that the token's preset does not allow */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The Idempotency-Key was used for another request, or the file that was to overwrite another did not pass its checks */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    UploadController_replace: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "file": ""
                 *     }
                 */
                "multipart/form-data": {
                    /** Format: binary */
                    file: string;
                    originalName?: string;
                };
            };
        };
        responses: {
            /** @description Its URLs give the new file, which is being analysed */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        /** @enum {string} */
                        status: "pending_upload" | "queued" | "active" | "completed" | "failed" | "infected" | "pending_moderation" | "rejected" | "trashed";
                        /** @description From the bytes, once the `probe` stage is done; until then, as it was sent. */
                        mimeType: string;
                        originalName: string;
                        title: string | null;
                        /** @description The delivery URL. Append render parameters, such as `?w=600&fmt=webp`. */
                        url: string | null;
                        thumbnailUrl: string;
                        path: string | null;
                        /** @description The same as `url`, by its path. */
                        pathUrl: string | null;
                        /** @description It starts at 1, and rises with each new file. */
                        version: number;
                        /**
                         * Format: uuid
                         * @description The source that it was found in.
                         */
                        sourceId: string | null;
                        focalPoint: {
                            x: number;
                            y: number;
                        } | null;
                        tags: string[];
                        metadata: {
                            [key: string]: unknown;
                        };
                        userId: string;
                        orgId: string;
                        size: number;
                        /** @description Of the upright picture. */
                        width: number | null;
                        /** @description Of the upright picture; of one frame, if it is animated. */
                        height: number | null;
                        /** @description A ThumbHash placeholder, in base64. */
                        thumbhash: string | null;
                        /** @description Up to five main colours, as `#rrggbb`, the commonest first. */
                        colors: string[];
                        /**
                         * Format: date-time
                         * @description The instant. Where the zone is not known, the camera's clock as UTC.
                         */
                        captureDate: string | null;
                        /** @description The camera's own clock, such as `2024-03-01T07:00:00`. Null where only the instant is known. */
                        captureLocalTime: string | null;
                        /** @description Such as `+09:00`. Null where the zone is not known. */
                        captureOffset: string | null;
                        cameraMake: string | null;
                        cameraModel: string | null;
                        location: {
                            lat: number;
                            lon: number;
                        } | null;
                        /** @description The nearest town, its region and its country. */
                        locationString: string | null;
                        /** @description The file's EXIF, IPTC and XMP tags, by their names in ExifTool. */
                        exif: {
                            [key: string]: unknown;
                        } | null;
                        /** @description The same as `exif`. */
                        rawExif: {
                            [key: string]: unknown;
                        } | null;
                        /** @description In seconds. */
                        duration: number | null;
                        pageCount: number | null;
                        /** @description The same as `ai.summaryShort`. */
                        summary: string | null;
                        /** @description What ingest has found. A field is there only if its stage has run. */
                        ai: components["schemas"]["Analysis"];
                        /** @description The same as `ai`. */
                        aiAnalysis: components["schemas"]["Analysis"];
                        cutout: {
                            model: string;
                            /** @description It needs a credential or a signature. */
                            url: string;
                        } | null;
                        hlsStream: {
                            url: string;
                            renditions: {
                                width: number;
                                height: number;
                            }[];
                        } | null;
                        /** @description SHA-256, in hexadecimal. */
                        fileHash: string | null;
                        embeddingModel: string | null;
                        /** @description How each ingest stage went. */
                        stages: {
                            [key: string]: {
                                /** @enum {string} */
                                status: "pending" | "done" | "skipped" | "failed";
                                reason?: string;
                            };
                        };
                        requiresSignature: boolean;
                        /** Format: date-time */
                        expires_at: string | null;
                        /** Format: date-time */
                        createdAt: string;
                        /** Format: date-time */
                        updatedAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The new file did not pass the scan or moderation, or is damaged. The old one stays */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    UploadController_versions: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List an asset's earlier files */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description The files that it had before its present one, the latest first. */
                        versions: {
                            version: number;
                            size: number;
                            mimeType: string;
                            /** Format: date-time */
                            replacedAt: string;
                        }[];
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    UploadController_restoreVersion: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
                version: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Make an earlier file the asset's next version */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        /** @enum {string} */
                        status: "pending_upload" | "queued" | "active" | "completed" | "failed" | "infected" | "pending_moderation" | "rejected" | "trashed";
                        /** @description From the bytes, once the `probe` stage is done; until then, as it was sent. */
                        mimeType: string;
                        originalName: string;
                        title: string | null;
                        /** @description The delivery URL. Append render parameters, such as `?w=600&fmt=webp`. */
                        url: string | null;
                        thumbnailUrl: string;
                        path: string | null;
                        /** @description The same as `url`, by its path. */
                        pathUrl: string | null;
                        /** @description It starts at 1, and rises with each new file. */
                        version: number;
                        /**
                         * Format: uuid
                         * @description The source that it was found in.
                         */
                        sourceId: string | null;
                        focalPoint: {
                            x: number;
                            y: number;
                        } | null;
                        tags: string[];
                        metadata: {
                            [key: string]: unknown;
                        };
                        userId: string;
                        orgId: string;
                        size: number;
                        /** @description Of the upright picture. */
                        width: number | null;
                        /** @description Of the upright picture; of one frame, if it is animated. */
                        height: number | null;
                        /** @description A ThumbHash placeholder, in base64. */
                        thumbhash: string | null;
                        /** @description Up to five main colours, as `#rrggbb`, the commonest first. */
                        colors: string[];
                        /**
                         * Format: date-time
                         * @description The instant. Where the zone is not known, the camera's clock as UTC.
                         */
                        captureDate: string | null;
                        /** @description The camera's own clock, such as `2024-03-01T07:00:00`. Null where only the instant is known. */
                        captureLocalTime: string | null;
                        /** @description Such as `+09:00`. Null where the zone is not known. */
                        captureOffset: string | null;
                        cameraMake: string | null;
                        cameraModel: string | null;
                        location: {
                            lat: number;
                            lon: number;
                        } | null;
                        /** @description The nearest town, its region and its country. */
                        locationString: string | null;
                        /** @description The file's EXIF, IPTC and XMP tags, by their names in ExifTool. */
                        exif: {
                            [key: string]: unknown;
                        } | null;
                        /** @description The same as `exif`. */
                        rawExif: {
                            [key: string]: unknown;
                        } | null;
                        /** @description In seconds. */
                        duration: number | null;
                        pageCount: number | null;
                        /** @description The same as `ai.summaryShort`. */
                        summary: string | null;
                        /** @description What ingest has found. A field is there only if its stage has run. */
                        ai: components["schemas"]["Analysis"];
                        /** @description The same as `ai`. */
                        aiAnalysis: components["schemas"]["Analysis"];
                        cutout: {
                            model: string;
                            /** @description It needs a credential or a signature. */
                            url: string;
                        } | null;
                        hlsStream: {
                            url: string;
                            renditions: {
                                width: number;
                                height: number;
                            }[];
                        } | null;
                        /** @description SHA-256, in hexadecimal. */
                        fileHash: string | null;
                        embeddingModel: string | null;
                        /** @description How each ingest stage went. */
                        stages: {
                            [key: string]: {
                                /** @enum {string} */
                                status: "pending" | "done" | "skipped" | "failed";
                                reason?: string;
                            };
                        };
                        requiresSignature: boolean;
                        /** Format: date-time */
                        expires_at: string | null;
                        /** Format: date-time */
                        createdAt: string;
                        /** Format: date-time */
                        updatedAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such asset or version */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The file no longer passes the scan or moderation */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    DirectController_presign: {
        parameters: {
            query: {
                filename: string;
                contentType: string;
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Get a URL to PUT a file to */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {string} */
                        method: "PUT";
                        /** @description Valid for an hour. */
                        url: string;
                        headers: {
                            "Content-Type": string;
                        };
                        /** @description The `s3Key` to register. */
                        key: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    DirectController_sign: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a repeat gets the first answer for free. The same key with another request is a 422. */
                "Idempotency-Key"?: string;
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "filename": "photo.jpg",
                 *       "contentType": "image/jpeg"
                 *     }
                 */
                "application/json": {
                    filename: string;
                    contentType: string;
                    /** @description No URL of it works unsigned, from the first moment. */
                    requiresSignature?: boolean;
                };
            };
        };
        responses: {
            /** @description Make a pending asset, and a URL to PUT its file to */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Valid for an hour. */
                        uploadUrl: string;
                        /** Format: uuid */
                        assetId: string;
                        /** @description The `s3Key` to register. */
                        key: string;
                        /** @enum {string} */
                        method: "PUT";
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description The Idempotency-Key was used for another request */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    DirectController_begin: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description `Location` is the upload */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The metadata has no `name` or `filename` */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The file would pass a spending limit */
            402: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The file is past the limit */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    DirectController_terminate: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Removed */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description No such upload */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    DirectController_offset: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description See `Upload-Offset` */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description No such upload, or it has been registered */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    DirectController_append: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Stored */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description No such upload */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The offset is wrong */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    UploadPresetsController_list: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List upload presets */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        presets: components["schemas"]["UploadPreset"][];
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    UploadPresetsController_create: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "photos",
                 *       "types": [
                 *         "image/"
                 *       ],
                 *       "maxBytes": 50000000
                 *     }
                 */
                "application/json": {
                    name: string;
                    /** @description Starts of MIME types, such as `image/`. The bytes decide what a file is. */
                    types?: string[] | null;
                    maxBytes?: number | null;
                    /** @description Added to the upload's own. */
                    tags?: string[] | null;
                    /** @description It wins over the upload's own. */
                    metadata?: {
                        [key: string]: unknown;
                    } | null;
                    /** @description Each field that is given wins over the upload's own, but cannot turn off its moderation. */
                    config?: {
                        auto_tag?: boolean;
                        auto_summarize?: boolean;
                        quality_metrics?: boolean;
                        antivirus_scan?: boolean;
                        content_moderation?: boolean;
                        remove_background?: boolean;
                        adaptive_stream?: boolean;
                        location_lookup?: boolean;
                        vectorize?: boolean;
                        /**
                         * @description An uploader's latest file goes ahead of their earlier ones, unless it is `bulk`.
                         * @enum {string}
                         */
                        priority?: "interactive" | "bulk";
                        /** @description Renders to make at once, such as `w=300&q=80; w=800`. */
                        render_on_upload?: string;
                    } | null;
                    requiresSignature?: boolean | null;
                    /** @description Its tokens may set paths under this folder. Without it, they may set none. */
                    folder?: string | null;
                };
            };
        };
        responses: {
            /** @description Create an upload preset */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Starts of MIME types, such as `image/`. The bytes decide what a file is. */
                        types?: string[];
                        maxBytes?: number;
                        /** @description Added to the upload's own. */
                        tags?: string[];
                        /** @description It wins over the upload's own. */
                        metadata?: {
                            [key: string]: unknown;
                        };
                        /** @description Each field that is given wins over the upload's own, but cannot turn off its moderation. */
                        config?: {
                            auto_tag?: boolean;
                            auto_summarize?: boolean;
                            quality_metrics?: boolean;
                            antivirus_scan?: boolean;
                            content_moderation?: boolean;
                            remove_background?: boolean;
                            adaptive_stream?: boolean;
                            location_lookup?: boolean;
                            vectorize?: boolean;
                            /**
                             * @description An uploader's latest file goes ahead of their earlier ones, unless it is `bulk`.
                             * @enum {string}
                             */
                            priority?: "interactive" | "bulk";
                            /** @description Renders to make at once, such as `w=300&q=80; w=800`. */
                            render_on_upload?: string;
                        };
                        requiresSignature?: boolean;
                        /** @description Its tokens may set paths under this folder. Without it, they may set none. */
                        folder?: string;
                        /** Format: uuid */
                        id: string;
                        name: string;
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description The name is taken */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    UploadPresetsController_get: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Get an upload preset */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Starts of MIME types, such as `image/`. The bytes decide what a file is. */
                        types?: string[];
                        maxBytes?: number;
                        /** @description Added to the upload's own. */
                        tags?: string[];
                        /** @description It wins over the upload's own. */
                        metadata?: {
                            [key: string]: unknown;
                        };
                        /** @description Each field that is given wins over the upload's own, but cannot turn off its moderation. */
                        config?: {
                            auto_tag?: boolean;
                            auto_summarize?: boolean;
                            quality_metrics?: boolean;
                            antivirus_scan?: boolean;
                            content_moderation?: boolean;
                            remove_background?: boolean;
                            adaptive_stream?: boolean;
                            location_lookup?: boolean;
                            vectorize?: boolean;
                            /**
                             * @description An uploader's latest file goes ahead of their earlier ones, unless it is `bulk`.
                             * @enum {string}
                             */
                            priority?: "interactive" | "bulk";
                            /** @description Renders to make at once, such as `w=300&q=80; w=800`. */
                            render_on_upload?: string;
                        };
                        requiresSignature?: boolean;
                        /** @description Its tokens may set paths under this folder. Without it, they may set none. */
                        folder?: string;
                        /** Format: uuid */
                        id: string;
                        name: string;
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No preset has this id or name */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    UploadPresetsController_remove: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Delete an upload preset, and end its tokens */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No preset has this id or name */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    UploadPresetsController_edit: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "maxBytes": 20000000
                 *     }
                 */
                "application/json": {
                    name?: string;
                    /** @description Starts of MIME types, such as `image/`. The bytes decide what a file is. */
                    types?: string[] | null;
                    maxBytes?: number | null;
                    /** @description Added to the upload's own. */
                    tags?: string[] | null;
                    /** @description It wins over the upload's own. */
                    metadata?: {
                        [key: string]: unknown;
                    } | null;
                    /** @description Each field that is given wins over the upload's own, but cannot turn off its moderation. */
                    config?: {
                        auto_tag?: boolean;
                        auto_summarize?: boolean;
                        quality_metrics?: boolean;
                        antivirus_scan?: boolean;
                        content_moderation?: boolean;
                        remove_background?: boolean;
                        adaptive_stream?: boolean;
                        location_lookup?: boolean;
                        vectorize?: boolean;
                        /**
                         * @description An uploader's latest file goes ahead of their earlier ones, unless it is `bulk`.
                         * @enum {string}
                         */
                        priority?: "interactive" | "bulk";
                        /** @description Renders to make at once, such as `w=300&q=80; w=800`. */
                        render_on_upload?: string;
                    } | null;
                    requiresSignature?: boolean | null;
                    /** @description Its tokens may set paths under this folder. Without it, they may set none. */
                    folder?: string | null;
                };
            };
        };
        responses: {
            /** @description Change an upload preset, for the tokens that have it already too */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Starts of MIME types, such as `image/`. The bytes decide what a file is. */
                        types?: string[];
                        maxBytes?: number;
                        /** @description Added to the upload's own. */
                        tags?: string[];
                        /** @description It wins over the upload's own. */
                        metadata?: {
                            [key: string]: unknown;
                        };
                        /** @description Each field that is given wins over the upload's own, but cannot turn off its moderation. */
                        config?: {
                            auto_tag?: boolean;
                            auto_summarize?: boolean;
                            quality_metrics?: boolean;
                            antivirus_scan?: boolean;
                            content_moderation?: boolean;
                            remove_background?: boolean;
                            adaptive_stream?: boolean;
                            location_lookup?: boolean;
                            vectorize?: boolean;
                            /**
                             * @description An uploader's latest file goes ahead of their earlier ones, unless it is `bulk`.
                             * @enum {string}
                             */
                            priority?: "interactive" | "bulk";
                            /** @description Renders to make at once, such as `w=300&q=80; w=800`. */
                            render_on_upload?: string;
                        };
                        requiresSignature?: boolean;
                        /** @description Its tokens may set paths under this folder. Without it, they may set none. */
                        folder?: string;
                        /** Format: uuid */
                        id: string;
                        name: string;
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No preset has this id or name */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The name is taken */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    SourcesController_list: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List sources */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        sources: components["schemas"]["Source"][];
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    SourcesController_create: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "folder": "catalog",
                 *       "url": "https://static.example.com/img/"
                 *     }
                 */
                "application/json": {
                    /**
                     * Format: uri
                     * @description The folder of a web server. A user and a password in it are sent as Basic authentication.
                     */
                    url?: string;
                    s3?: {
                        /**
                         * Format: uri
                         * @description The S3 endpoint, which is addressed in path style. Default: Amazon's, for the region.
                         */
                        url?: string;
                        /** @description Default: `us-east-1`. */
                        region?: string;
                        bucket: string;
                        /** @description A folder of the bucket. Default: all of it. */
                        prefix?: string;
                        accessKey?: string;
                        secretKey?: string;
                    };
                    /**
                     * @description `link`, the default, leaves originals where they are. `copy` stores them too.
                     * @enum {string}
                     */
                    mode?: "link" | "copy";
                    /** @description Whether its assets are served without a signature. Default: true for a web server, and false for a bucket. */
                    public?: boolean;
                    /** @description As an upload's. */
                    config?: {
                        auto_tag?: boolean;
                        auto_summarize?: boolean;
                        quality_metrics?: boolean;
                        antivirus_scan?: boolean;
                        content_moderation?: boolean;
                        remove_background?: boolean;
                        adaptive_stream?: boolean;
                        location_lookup?: boolean;
                        vectorize?: boolean;
                        /**
                         * @description An uploader's latest file goes ahead of their earlier ones, unless it is `bulk`.
                         * @enum {string}
                         */
                        priority?: "interactive" | "bulk";
                        /** @description Renders to make at once, such as `w=300&q=80; w=800`. */
                        render_on_upload?: string;
                    };
                    /** @description After this long, a request checks a linked file again. Default: an hour. */
                    revalidateSeconds?: number;
                    /** @description Repeats the sync of a bucket. */
                    syncEverySeconds?: number | null;
                    /** @description Where its files are among the paths. Empty is the top. */
                    folder: string;
                };
            };
        };
        responses: {
            /** @description Put a bucket or a web server at a folder */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        folder: string;
                        url?: string;
                        s3?: {
                            url: string;
                            region: string;
                            bucket: string;
                            prefix: string;
                        };
                        /** @description Only `safelight up --link` makes such a source. */
                        localFolder?: string;
                        /**
                         * @description `link`, the default, leaves originals where they are. `copy` stores them too.
                         * @enum {string}
                         */
                        mode: "link" | "copy";
                        /** @description Whether its assets are served without a signature. Default: true for a web server, and false for a bucket. */
                        public: boolean;
                        /** @description As an upload's. */
                        config: {
                            auto_tag?: boolean;
                            auto_summarize?: boolean;
                            quality_metrics?: boolean;
                            antivirus_scan?: boolean;
                            content_moderation?: boolean;
                            remove_background?: boolean;
                            adaptive_stream?: boolean;
                            location_lookup?: boolean;
                            vectorize?: boolean;
                            /**
                             * @description An uploader's latest file goes ahead of their earlier ones, unless it is `bulk`.
                             * @enum {string}
                             */
                            priority?: "interactive" | "bulk";
                            /** @description Renders to make at once, such as `w=300&q=80; w=800`. */
                            render_on_upload?: string;
                        };
                        /** @description After this long, a request checks a linked file again. Default: an hour. */
                        revalidateSeconds: number;
                        /** @description Repeats the sync of a bucket. */
                        syncEverySeconds: number | null;
                        assetCount: number;
                        /** @description Those of its assets whose ingest has not ended, or that are yet to be copied. */
                        pendingCount: number;
                        sync: {
                            /**
                             * @description It is `running` until each file that it found has passed or failed its checks.
                             * @enum {string}
                             */
                            status: "idle" | "running" | "completed" | "failed";
                            added: number;
                            changed: number;
                            removed: number;
                            /** @description The files that are failing at present. */
                            failed: number;
                            /** @description Why it failed, or why it trashed nothing. */
                            message: string | null;
                            /** Format: date-time */
                            startedAt: string | null;
                        };
                        /** @description The first 50 files that are failing. */
                        failures: {
                            path: string;
                            /** Format: uuid */
                            assetId: string | null;
                            reason: string;
                        }[];
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description Another source has the folder */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    SourcesController_get: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Get a source, with its progress and its failures */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        folder: string;
                        url?: string;
                        s3?: {
                            url: string;
                            region: string;
                            bucket: string;
                            prefix: string;
                        };
                        /** @description Only `safelight up --link` makes such a source. */
                        localFolder?: string;
                        /**
                         * @description `link`, the default, leaves originals where they are. `copy` stores them too.
                         * @enum {string}
                         */
                        mode: "link" | "copy";
                        /** @description Whether its assets are served without a signature. Default: true for a web server, and false for a bucket. */
                        public: boolean;
                        /** @description As an upload's. */
                        config: {
                            auto_tag?: boolean;
                            auto_summarize?: boolean;
                            quality_metrics?: boolean;
                            antivirus_scan?: boolean;
                            content_moderation?: boolean;
                            remove_background?: boolean;
                            adaptive_stream?: boolean;
                            location_lookup?: boolean;
                            vectorize?: boolean;
                            /**
                             * @description An uploader's latest file goes ahead of their earlier ones, unless it is `bulk`.
                             * @enum {string}
                             */
                            priority?: "interactive" | "bulk";
                            /** @description Renders to make at once, such as `w=300&q=80; w=800`. */
                            render_on_upload?: string;
                        };
                        /** @description After this long, a request checks a linked file again. Default: an hour. */
                        revalidateSeconds: number;
                        /** @description Repeats the sync of a bucket. */
                        syncEverySeconds: number | null;
                        assetCount: number;
                        /** @description Those of its assets whose ingest has not ended, or that are yet to be copied. */
                        pendingCount: number;
                        sync: {
                            /**
                             * @description It is `running` until each file that it found has passed or failed its checks.
                             * @enum {string}
                             */
                            status: "idle" | "running" | "completed" | "failed";
                            added: number;
                            changed: number;
                            removed: number;
                            /** @description The files that are failing at present. */
                            failed: number;
                            /** @description Why it failed, or why it trashed nothing. */
                            message: string | null;
                            /** Format: date-time */
                            startedAt: string | null;
                        };
                        /** @description The first 50 files that are failing. */
                        failures: {
                            path: string;
                            /** Format: uuid */
                            assetId: string | null;
                            reason: string;
                        }[];
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such source */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    SourcesController_remove: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Delete a source, and trash its linked assets */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such source */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    SourcesController_edit: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "revalidateSeconds": 600
                 *     }
                 */
                "application/json": {
                    /**
                     * Format: uri
                     * @description The folder of a web server. A user and a password in it are sent as Basic authentication.
                     */
                    url?: string;
                    s3?: {
                        /**
                         * Format: uri
                         * @description The S3 endpoint, which is addressed in path style. Default: Amazon's, for the region.
                         */
                        url?: string;
                        /** @description Default: `us-east-1`. */
                        region?: string;
                        bucket?: string;
                        /** @description A folder of the bucket. Default: all of it. */
                        prefix?: string;
                        accessKey?: string;
                        secretKey?: string;
                    };
                    /**
                     * @description `link`, the default, leaves originals where they are. `copy` stores them too.
                     * @enum {string}
                     */
                    mode?: "link" | "copy";
                    /** @description Whether its assets are served without a signature. Default: true for a web server, and false for a bucket. */
                    public?: boolean;
                    /** @description As an upload's. */
                    config?: {
                        auto_tag?: boolean;
                        auto_summarize?: boolean;
                        quality_metrics?: boolean;
                        antivirus_scan?: boolean;
                        content_moderation?: boolean;
                        remove_background?: boolean;
                        adaptive_stream?: boolean;
                        location_lookup?: boolean;
                        vectorize?: boolean;
                        /**
                         * @description An uploader's latest file goes ahead of their earlier ones, unless it is `bulk`.
                         * @enum {string}
                         */
                        priority?: "interactive" | "bulk";
                        /** @description Renders to make at once, such as `w=300&q=80; w=800`. */
                        render_on_upload?: string;
                    };
                    /** @description After this long, a request checks a linked file again. Default: an hour. */
                    revalidateSeconds?: number;
                    /** @description Repeats the sync of a bucket. */
                    syncEverySeconds?: number | null;
                };
            };
        };
        responses: {
            /** @description Change a source's address, credentials or settings */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        folder: string;
                        url?: string;
                        s3?: {
                            url: string;
                            region: string;
                            bucket: string;
                            prefix: string;
                        };
                        /** @description Only `safelight up --link` makes such a source. */
                        localFolder?: string;
                        /**
                         * @description `link`, the default, leaves originals where they are. `copy` stores them too.
                         * @enum {string}
                         */
                        mode: "link" | "copy";
                        /** @description Whether its assets are served without a signature. Default: true for a web server, and false for a bucket. */
                        public: boolean;
                        /** @description As an upload's. */
                        config: {
                            auto_tag?: boolean;
                            auto_summarize?: boolean;
                            quality_metrics?: boolean;
                            antivirus_scan?: boolean;
                            content_moderation?: boolean;
                            remove_background?: boolean;
                            adaptive_stream?: boolean;
                            location_lookup?: boolean;
                            vectorize?: boolean;
                            /**
                             * @description An uploader's latest file goes ahead of their earlier ones, unless it is `bulk`.
                             * @enum {string}
                             */
                            priority?: "interactive" | "bulk";
                            /** @description Renders to make at once, such as `w=300&q=80; w=800`. */
                            render_on_upload?: string;
                        };
                        /** @description After this long, a request checks a linked file again. Default: an hour. */
                        revalidateSeconds: number;
                        /** @description Repeats the sync of a bucket. */
                        syncEverySeconds: number | null;
                        assetCount: number;
                        /** @description Those of its assets whose ingest has not ended, or that are yet to be copied. */
                        pendingCount: number;
                        sync: {
                            /**
                             * @description It is `running` until each file that it found has passed or failed its checks.
                             * @enum {string}
                             */
                            status: "idle" | "running" | "completed" | "failed";
                            added: number;
                            changed: number;
                            removed: number;
                            /** @description The files that are failing at present. */
                            failed: number;
                            /** @description Why it failed, or why it trashed nothing. */
                            message: string | null;
                            /** Format: date-time */
                            startedAt: string | null;
                        };
                        /** @description The first 50 files that are failing. */
                        failures: {
                            path: string;
                            /** Format: uuid */
                            assetId: string | null;
                            reason: string;
                        }[];
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such source */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    SourcesController_sync: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Bring a source's assets in line with its listing */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        folder: string;
                        url?: string;
                        s3?: {
                            url: string;
                            region: string;
                            bucket: string;
                            prefix: string;
                        };
                        /** @description Only `safelight up --link` makes such a source. */
                        localFolder?: string;
                        /**
                         * @description `link`, the default, leaves originals where they are. `copy` stores them too.
                         * @enum {string}
                         */
                        mode: "link" | "copy";
                        /** @description Whether its assets are served without a signature. Default: true for a web server, and false for a bucket. */
                        public: boolean;
                        /** @description As an upload's. */
                        config: {
                            auto_tag?: boolean;
                            auto_summarize?: boolean;
                            quality_metrics?: boolean;
                            antivirus_scan?: boolean;
                            content_moderation?: boolean;
                            remove_background?: boolean;
                            adaptive_stream?: boolean;
                            location_lookup?: boolean;
                            vectorize?: boolean;
                            /**
                             * @description An uploader's latest file goes ahead of their earlier ones, unless it is `bulk`.
                             * @enum {string}
                             */
                            priority?: "interactive" | "bulk";
                            /** @description Renders to make at once, such as `w=300&q=80; w=800`. */
                            render_on_upload?: string;
                        };
                        /** @description After this long, a request checks a linked file again. Default: an hour. */
                        revalidateSeconds: number;
                        /** @description Repeats the sync of a bucket. */
                        syncEverySeconds: number | null;
                        assetCount: number;
                        /** @description Those of its assets whose ingest has not ended, or that are yet to be copied. */
                        pendingCount: number;
                        sync: {
                            /**
                             * @description It is `running` until each file that it found has passed or failed its checks.
                             * @enum {string}
                             */
                            status: "idle" | "running" | "completed" | "failed";
                            added: number;
                            changed: number;
                            removed: number;
                            /** @description The files that are failing at present. */
                            failed: number;
                            /** @description Why it failed, or why it trashed nothing. */
                            message: string | null;
                            /** Format: date-time */
                            startedAt: string | null;
                        };
                        /** @description The first 50 files that are failing. */
                        failures: {
                            path: string;
                            /** Format: uuid */
                            assetId: string | null;
                            reason: string;
                        }[];
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description It is a web server */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description No such source */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    SourcesController_purge: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "paths": [
                 *         "catalog/shoes/red.jpg"
                 *       ]
                 *     }
                 */
                "application/json": {
                    /** @description With or without the source's folder. Default: all. */
                    paths?: string[];
                };
            };
        };
        responses: {
            /** @description Have a source's files checked again at their next request */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such source */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    DamController_addEvent: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "assetId": "00000000-0000-4000-8000-000000000000",
                 *       "eventType": "COMMENT_ADDED",
                 *       "eventData": {
                 *         "text": "Approved for print"
                 *       }
                 *     }
                 */
                "application/json": {
                    assetId: string;
                    /** @description Free text, such as `COMMENT_ADDED`. */
                    eventType: string;
                    /**
                     * @description Any JSON object.
                     * @default {}
                     */
                    eventData?: {
                        [key: string]: unknown;
                    };
                };
            };
        };
        responses: {
            /** @description Record an event on an asset */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        assetId: string;
                        /** @description Free text, such as `COMMENT_ADDED`. */
                        eventType: string;
                        /**
                         * @description Any JSON object.
                         * @default {}
                         */
                        eventData: {
                            [key: string]: unknown;
                        };
                        /** Format: uuid */
                        id: string;
                        orgId: string;
                        userId: string;
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    DamController_listEvents: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                assetId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List an asset's events, oldest first */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AssetEvent"][];
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    DamController_relate: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "sourceAssetId": "00000000-0000-4000-8000-000000000000",
                 *       "targetAssetId": "00000000-0000-4000-8000-000000000001",
                 *       "relationshipType": "REPLACES"
                 *     }
                 */
                "application/json": {
                    sourceAssetId: string;
                    targetAssetId: string;
                    /** @description Free text, such as `REPLACES`. */
                    relationshipType: string;
                };
            };
        };
        responses: {
            /** @description Relate two assets */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        sourceAssetId: string;
                        targetAssetId: string;
                        /** @description Free text, such as `REPLACES`. */
                        relationshipType: string;
                        /** Format: uuid */
                        id: string;
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    DamController_listRelationships: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                assetId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List an asset's relationships, in both directions */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Relationship"][];
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    DamController_unrelate: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Delete a relationship */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such relationship */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    GroupsController_list: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List groups */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Group"][];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    GroupsController_create: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Summer"
                 *     }
                 */
                "application/json": {
                    name: string;
                    /**
                     * @description Any JSON object.
                     * @default {}
                     */
                    metadata?: {
                        [key: string]: unknown;
                    };
                };
            };
        };
        responses: {
            /** @description Create a group */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name: string;
                        /**
                         * @description Any JSON object.
                         * @default {}
                         */
                        metadata: {
                            [key: string]: unknown;
                        };
                        /** Format: uuid */
                        id: string;
                        userId: string;
                        /** @description In the order they were added, less those in the trash. */
                        assetIds: string[];
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    GroupsController_get: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Get a group */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name: string;
                        /**
                         * @description Any JSON object.
                         * @default {}
                         */
                        metadata: {
                            [key: string]: unknown;
                        };
                        /** Format: uuid */
                        id: string;
                        userId: string;
                        /** @description In the order they were added, less those in the trash. */
                        assetIds: string[];
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such group or asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    GroupsController_remove: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Delete a group, but not its assets */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such group or asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    GroupsController_edit: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Summer in Lisbon"
                 *     }
                 */
                "application/json": {
                    name?: string;
                    /** @description Merged in, key by key. A key set to null is removed. */
                    metadata?: {
                        [key: string]: unknown;
                    };
                };
            };
        };
        responses: {
            /** @description Change a group */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name: string;
                        /**
                         * @description Any JSON object.
                         * @default {}
                         */
                        metadata: {
                            [key: string]: unknown;
                        };
                        /** Format: uuid */
                        id: string;
                        userId: string;
                        /** @description In the order they were added, less those in the trash. */
                        assetIds: string[];
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such group or asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    GroupsController_addAssets: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "ids": [
                 *         "00000000-0000-4000-8000-000000000000"
                 *       ]
                 *     }
                 */
                "application/json": {
                    ids: string[];
                };
            };
        };
        responses: {
            /** @description Add assets to a group */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name: string;
                        /**
                         * @description Any JSON object.
                         * @default {}
                         */
                        metadata: {
                            [key: string]: unknown;
                        };
                        /** Format: uuid */
                        id: string;
                        userId: string;
                        /** @description In the order they were added, less those in the trash. */
                        assetIds: string[];
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such group or asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    GroupsController_removeAssets: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "ids": [
                 *         "00000000-0000-4000-8000-000000000000"
                 *       ]
                 *     }
                 */
                "application/json": {
                    ids: string[];
                };
            };
        };
        responses: {
            /** @description Take assets out of a group */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name: string;
                        /**
                         * @description Any JSON object.
                         * @default {}
                         */
                        metadata: {
                            [key: string]: unknown;
                        };
                        /** Format: uuid */
                        id: string;
                        userId: string;
                        /** @description In the order they were added, less those in the trash. */
                        assetIds: string[];
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such group or asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    LifecycleController_merge: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "keepId": "00000000-0000-4000-8000-000000000001",
                 *       "ids": [
                 *         "00000000-0000-4000-8000-000000000000"
                 *       ]
                 *     }
                 */
                "application/json": {
                    keepId: string;
                    /** @description Its copies. Where several have a field that it lacks, the first gives it. */
                    ids: string[];
                };
            };
        };
        responses: {
            /** @description Give one asset its copies' tags, groups, names, missing fields and strictest access, and trash the copies */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        message: string;
                        trashedIds: string[];
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An id names no asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The asset to keep is in the trash or has not passed its checks, or a copy has another owner */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AssetsController_checkStorage: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Check the object store */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        ok: boolean;
                        latencyMs: number;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AssetsController_get: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Get an asset */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        /** @enum {string} */
                        status: "pending_upload" | "queued" | "active" | "completed" | "failed" | "infected" | "pending_moderation" | "rejected" | "trashed";
                        /** @description From the bytes, once the `probe` stage is done; until then, as it was sent. */
                        mimeType: string;
                        originalName: string;
                        title: string | null;
                        /** @description The delivery URL. Append render parameters, such as `?w=600&fmt=webp`. */
                        url: string | null;
                        thumbnailUrl: string;
                        path: string | null;
                        /** @description The same as `url`, by its path. */
                        pathUrl: string | null;
                        /** @description It starts at 1, and rises with each new file. */
                        version: number;
                        /**
                         * Format: uuid
                         * @description The source that it was found in.
                         */
                        sourceId: string | null;
                        focalPoint: {
                            x: number;
                            y: number;
                        } | null;
                        tags: string[];
                        metadata: {
                            [key: string]: unknown;
                        };
                        userId: string;
                        orgId: string;
                        size: number;
                        /** @description Of the upright picture. */
                        width: number | null;
                        /** @description Of the upright picture; of one frame, if it is animated. */
                        height: number | null;
                        /** @description A ThumbHash placeholder, in base64. */
                        thumbhash: string | null;
                        /** @description Up to five main colours, as `#rrggbb`, the commonest first. */
                        colors: string[];
                        /**
                         * Format: date-time
                         * @description The instant. Where the zone is not known, the camera's clock as UTC.
                         */
                        captureDate: string | null;
                        /** @description The camera's own clock, such as `2024-03-01T07:00:00`. Null where only the instant is known. */
                        captureLocalTime: string | null;
                        /** @description Such as `+09:00`. Null where the zone is not known. */
                        captureOffset: string | null;
                        cameraMake: string | null;
                        cameraModel: string | null;
                        location: {
                            lat: number;
                            lon: number;
                        } | null;
                        /** @description The nearest town, its region and its country. */
                        locationString: string | null;
                        /** @description The file's EXIF, IPTC and XMP tags, by their names in ExifTool. */
                        exif: {
                            [key: string]: unknown;
                        } | null;
                        /** @description The same as `exif`. */
                        rawExif: {
                            [key: string]: unknown;
                        } | null;
                        /** @description In seconds. */
                        duration: number | null;
                        pageCount: number | null;
                        /** @description The same as `ai.summaryShort`. */
                        summary: string | null;
                        /** @description What ingest has found. A field is there only if its stage has run. */
                        ai: components["schemas"]["Analysis"];
                        /** @description The same as `ai`. */
                        aiAnalysis: components["schemas"]["Analysis"];
                        cutout: {
                            model: string;
                            /** @description It needs a credential or a signature. */
                            url: string;
                        } | null;
                        hlsStream: {
                            url: string;
                            renditions: {
                                width: number;
                                height: number;
                            }[];
                        } | null;
                        /** @description SHA-256, in hexadecimal. */
                        fileHash: string | null;
                        embeddingModel: string | null;
                        /** @description How each ingest stage went. */
                        stages: {
                            [key: string]: {
                                /** @enum {string} */
                                status: "pending" | "done" | "skipped" | "failed";
                                reason?: string;
                            };
                        };
                        requiresSignature: boolean;
                        /** Format: date-time */
                        expires_at: string | null;
                        /** Format: date-time */
                        createdAt: string;
                        /** Format: date-time */
                        updatedAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    LifecycleController_delete: {
        parameters: {
            query?: {
                /** @description Delete for good, past the trash. */
                force?: string;
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Trash an asset, or delete it for good */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        message: string;
                        trashed: boolean;
                        /** Format: date-time */
                        purgeAt: string | null;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    LifecycleController_edit: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "title": "The harbour",
                 *       "tags": [
                 *         "holiday"
                 *       ]
                 *     }
                 */
                "application/json": {
                    meta?: {
                        title?: string | null;
                    };
                    /** @description The same as `meta.title`. */
                    title?: string | null;
                    /** @description Merged in, key by key. A key set to null is removed. */
                    metadata?: {
                        [key: string]: unknown;
                    };
                    /** @description Added; one that starts with `-` is removed. */
                    tags?: string[];
                    requiresSignature?: boolean;
                    /**
                     * Format: date-time
                     * @description When the asset is deleted for good. Null makes it permanent.
                     */
                    expires_at?: string | null;
                    originalName?: string;
                    /** @description Such as `products/red-shoe`. Null removes it. */
                    path?: string | null;
                    /** @description In fractions of the upright picture. A crop that names no position keeps it. */
                    focalPoint?: {
                        x: number;
                        y: number;
                    } | null;
                    /** @description With an offset other than `Z`, it sets `captureLocalTime` too. Later analyses keep it. Null removes it. */
                    captureDate?: (string) | null;
                    /** @description The same, and `locationString` follows it. */
                    location?: {
                        lat: number;
                        lon: number;
                    } | null;
                };
            };
        };
        responses: {
            /** @description Change an asset */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The path is in use */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    FoldersController_list: {
        parameters: {
            query?: {
                /** @description Default: the top. */
                parent?: string;
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List the folders in a folder */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        folders: {
                            path: string;
                            /** @description With those of the folders in it. */
                            assetCount: number;
                        }[];
                        nextCursor: string | null;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    LifecycleController_editMany: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "ids": [
                 *         "00000000-0000-4000-8000-000000000000"
                 *       ],
                 *       "tags": [
                 *         "holiday"
                 *       ]
                 *     }
                 */
                "application/json": {
                    meta?: {
                        title?: string | null;
                    };
                    /** @description The same as `meta.title`. */
                    title?: string | null;
                    /** @description Merged in, key by key. A key set to null is removed. */
                    metadata?: {
                        [key: string]: unknown;
                    };
                    /** @description Added; one that starts with `-` is removed. */
                    tags?: string[];
                    requiresSignature?: boolean;
                    /**
                     * Format: date-time
                     * @description When the asset is deleted for good. Null makes it permanent.
                     */
                    expires_at?: string | null;
                    originalName?: string;
                    /** @description In fractions of the upright picture. A crop that names no position keeps it. */
                    focalPoint?: {
                        x: number;
                        y: number;
                    } | null;
                    /** @description With an offset other than `Z`, it sets `captureLocalTime` too. Later analyses keep it. Null removes it. */
                    captureDate?: (string) | null;
                    /** @description The same, and `locationString` follows it. */
                    location?: {
                        lat: number;
                        lon: number;
                    } | null;
                    ids: string[];
                };
            };
        };
        responses: {
            /** @description Make the same change to up to 1,000 assets */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        updatedCount: number;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    LifecycleController_deleteMany: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "ids": [
                 *         "00000000-0000-4000-8000-000000000000"
                 *       ]
                 *     }
                 */
                "application/json": {
                    ids: string[];
                    /** @default false */
                    force?: boolean;
                    /**
                     * @description With `force`, spares those that are not in the trash, such as one that someone has just restored.
                     * @default false
                     */
                    onlyTrashed?: boolean;
                };
            };
        };
        responses: {
            /** @description Trash several assets, or delete them for good */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        deletedCount: number;
                        message: string;
                        trashed: boolean;
                        /** Format: date-time */
                        purgeAt: string | null;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    LifecycleController_restore: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Restore an asset from the trash */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        message: string;
                        /** @enum {string} */
                        status: "pending_upload" | "queued" | "active" | "completed" | "failed" | "infected" | "pending_moderation" | "rejected";
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description It is not in the trash */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Another asset has its path */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    LifecycleController_restoreMany: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "ids": [
                 *         "00000000-0000-4000-8000-000000000000"
                 *       ]
                 *     }
                 */
                "application/json": {
                    ids: string[];
                };
            };
        };
        responses: {
            /** @description Restore several assets */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        restoredCount: number;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    SearchController_find: {
        parameters: {
            query?: {
                page?: number;
                /** @description 0 gives only the total. */
                limit?: number;
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "query": "a dog on a beach",
                 *       "mode": "ai"
                 *     }
                 */
                "application/json": {
                    /**
                     * @description Takes `"a phrase"` and `-word`, and by keyword `a OR b`. Empty lists everything.
                     * @default
                     */
                    query?: string;
                    /**
                     * @description By keyword, or by meaning.
                     * @default standard
                     * @enum {string}
                     */
                    mode?: "standard" | "ai";
                    /**
                     * @description In `ai` mode, the least `matchScore` of a hit.
                     * @default 0.6
                     */
                    threshold?: number;
                    /**
                     * @default relevance
                     * @enum {string}
                     */
                    sort?: "relevance" | "added-desc" | "added-asc" | "created-desc" | "created-asc" | "name-asc" | "name-desc" | "title-asc" | "title-desc";
                    assetIds?: string[];
                    excludeAssetIds?: string[];
                    /** @description For date phrases and filters. Default: UTC. */
                    timezone?: string;
                    filters?: {
                        /** @description For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC. */
                        timezone?: string;
                        addedAfter?: string;
                        addedBefore?: string;
                        capturedAfter?: string;
                        /** @description Each bound is included. A date or a month stands for all of it. */
                        capturedBefore?: string;
                        /** @description A person's whole name, or a list of names that it must all have. */
                        face?: string | string[];
                        /** @description A whole label, or a list of labels that it must all have. */
                        object?: string | string[];
                        /** @description Part of `locationString`. */
                        place?: string;
                        /** @description Part of `ai.text`. */
                        ocr?: string;
                        type?: string | string[];
                        style?: string;
                        metadataField?: string;
                        metadataValue?: string | number | boolean;
                        minRating?: number;
                        /** @description Every key must have its value, or one of its list. A dotted key descends. */
                        metadata?: {
                            [key: string]: (string | number | boolean | (null)) | (string | number | boolean | (null))[];
                        };
                        /** @description All of them. */
                        tags?: string | string[];
                        /** @description The end user who owns it. */
                        userId?: string;
                        /** @description Its path is under this folder. */
                        folder?: string;
                        /** @description The same as `metadata: {albumId}`. */
                        albumId?: string | number;
                        /** @description From `GET /v1/people`. All of them. */
                        personId?: string | string[];
                        /**
                         * Format: uuid
                         * @description From `GET /v1/dam/groups`.
                         */
                        groupId?: string;
                        /** @description The make, or its first words. */
                        cameraMake?: string;
                        /** @description The model, with or without the make. */
                        cameraModel?: string;
                        /** @description Colours near it cover a fifth of the picture. */
                        color?: string;
                        /** @enum {string} */
                        orientation?: "landscape" | "portrait" | "square";
                        /** @description In pixels. Each bound is included. */
                        width?: {
                            min?: number;
                            max?: number;
                        };
                        height?: {
                            min?: number;
                            max?: number;
                        };
                        /** @description In bytes. */
                        size?: {
                            min?: number;
                            max?: number;
                        };
                        /** @description In seconds. */
                        duration?: {
                            min?: number;
                            max?: number;
                        };
                        requiresSignature?: boolean;
                        near?: {
                            lat: number;
                            lon: number;
                            km: number;
                        };
                        within?: {
                            north: number;
                            south: number;
                            east: number;
                            west: number;
                        };
                        /** @description One of these must match too. */
                        anyOf?: {
                            /** @description For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC. */
                            timezone?: string;
                            addedAfter?: string;
                            addedBefore?: string;
                            capturedAfter?: string;
                            /** @description Each bound is included. A date or a month stands for all of it. */
                            capturedBefore?: string;
                            /** @description A person's whole name, or a list of names that it must all have. */
                            face?: string | string[];
                            /** @description A whole label, or a list of labels that it must all have. */
                            object?: string | string[];
                            /** @description Part of `locationString`. */
                            place?: string;
                            /** @description Part of `ai.text`. */
                            ocr?: string;
                            type?: string | string[];
                            style?: string;
                            metadataField?: string;
                            metadataValue?: string | number | boolean;
                            minRating?: number;
                            /** @description Every key must have its value, or one of its list. A dotted key descends. */
                            metadata?: {
                                [key: string]: (string | number | boolean | (null)) | (string | number | boolean | (null))[];
                            };
                            /** @description All of them. */
                            tags?: string | string[];
                            /** @description The end user who owns it. */
                            userId?: string;
                            /** @description Its path is under this folder. */
                            folder?: string;
                            /** @description The same as `metadata: {albumId}`. */
                            albumId?: string | number;
                            /** @description From `GET /v1/people`. All of them. */
                            personId?: string | string[];
                            /**
                             * Format: uuid
                             * @description From `GET /v1/dam/groups`.
                             */
                            groupId?: string;
                            /** @description The make, or its first words. */
                            cameraMake?: string;
                            /** @description The model, with or without the make. */
                            cameraModel?: string;
                            /** @description Colours near it cover a fifth of the picture. */
                            color?: string;
                            /** @enum {string} */
                            orientation?: "landscape" | "portrait" | "square";
                            /** @description In pixels. Each bound is included. */
                            width?: {
                                min?: number;
                                max?: number;
                            };
                            height?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In bytes. */
                            size?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In seconds. */
                            duration?: {
                                min?: number;
                                max?: number;
                            };
                            requiresSignature?: boolean;
                            near?: {
                                lat: number;
                                lon: number;
                                km: number;
                            };
                            within?: {
                                north: number;
                                south: number;
                                east: number;
                                west: number;
                            };
                        }[];
                        /** @description Leaves out the assets that match all of these. */
                        not?: {
                            /** @description For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC. */
                            timezone?: string;
                            addedAfter?: string;
                            addedBefore?: string;
                            capturedAfter?: string;
                            /** @description Each bound is included. A date or a month stands for all of it. */
                            capturedBefore?: string;
                            /** @description A person's whole name, or a list of names that it must all have. */
                            face?: string | string[];
                            /** @description A whole label, or a list of labels that it must all have. */
                            object?: string | string[];
                            /** @description Part of `locationString`. */
                            place?: string;
                            /** @description Part of `ai.text`. */
                            ocr?: string;
                            type?: string | string[];
                            style?: string;
                            metadataField?: string;
                            metadataValue?: string | number | boolean;
                            minRating?: number;
                            /** @description Every key must have its value, or one of its list. A dotted key descends. */
                            metadata?: {
                                [key: string]: (string | number | boolean | (null)) | (string | number | boolean | (null))[];
                            };
                            /** @description All of them. */
                            tags?: string | string[];
                            /** @description The end user who owns it. */
                            userId?: string;
                            /** @description Its path is under this folder. */
                            folder?: string;
                            /** @description The same as `metadata: {albumId}`. */
                            albumId?: string | number;
                            /** @description From `GET /v1/people`. All of them. */
                            personId?: string | string[];
                            /**
                             * Format: uuid
                             * @description From `GET /v1/dam/groups`.
                             */
                            groupId?: string;
                            /** @description The make, or its first words. */
                            cameraMake?: string;
                            /** @description The model, with or without the make. */
                            cameraModel?: string;
                            /** @description Colours near it cover a fifth of the picture. */
                            color?: string;
                            /** @enum {string} */
                            orientation?: "landscape" | "portrait" | "square";
                            /** @description In pixels. Each bound is included. */
                            width?: {
                                min?: number;
                                max?: number;
                            };
                            height?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In bytes. */
                            size?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In seconds. */
                            duration?: {
                                min?: number;
                                max?: number;
                            };
                            requiresSignature?: boolean;
                            near?: {
                                lat: number;
                                lon: number;
                                km: number;
                            };
                            within?: {
                                north: number;
                                south: number;
                                east: number;
                                west: number;
                            };
                        };
                    };
                    /** @description The same as `filters`. Both apply. */
                    advancedFilters?: {
                        /** @description For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC. */
                        timezone?: string;
                        addedAfter?: string;
                        addedBefore?: string;
                        capturedAfter?: string;
                        /** @description Each bound is included. A date or a month stands for all of it. */
                        capturedBefore?: string;
                        /** @description A person's whole name, or a list of names that it must all have. */
                        face?: string | string[];
                        /** @description A whole label, or a list of labels that it must all have. */
                        object?: string | string[];
                        /** @description Part of `locationString`. */
                        place?: string;
                        /** @description Part of `ai.text`. */
                        ocr?: string;
                        type?: string | string[];
                        style?: string;
                        metadataField?: string;
                        metadataValue?: string | number | boolean;
                        minRating?: number;
                        /** @description Every key must have its value, or one of its list. A dotted key descends. */
                        metadata?: {
                            [key: string]: (string | number | boolean | (null)) | (string | number | boolean | (null))[];
                        };
                        /** @description All of them. */
                        tags?: string | string[];
                        /** @description The end user who owns it. */
                        userId?: string;
                        /** @description Its path is under this folder. */
                        folder?: string;
                        /** @description The same as `metadata: {albumId}`. */
                        albumId?: string | number;
                        /** @description From `GET /v1/people`. All of them. */
                        personId?: string | string[];
                        /**
                         * Format: uuid
                         * @description From `GET /v1/dam/groups`.
                         */
                        groupId?: string;
                        /** @description The make, or its first words. */
                        cameraMake?: string;
                        /** @description The model, with or without the make. */
                        cameraModel?: string;
                        /** @description Colours near it cover a fifth of the picture. */
                        color?: string;
                        /** @enum {string} */
                        orientation?: "landscape" | "portrait" | "square";
                        /** @description In pixels. Each bound is included. */
                        width?: {
                            min?: number;
                            max?: number;
                        };
                        height?: {
                            min?: number;
                            max?: number;
                        };
                        /** @description In bytes. */
                        size?: {
                            min?: number;
                            max?: number;
                        };
                        /** @description In seconds. */
                        duration?: {
                            min?: number;
                            max?: number;
                        };
                        requiresSignature?: boolean;
                        near?: {
                            lat: number;
                            lon: number;
                            km: number;
                        };
                        within?: {
                            north: number;
                            south: number;
                            east: number;
                            west: number;
                        };
                        /** @description One of these must match too. */
                        anyOf?: {
                            /** @description For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC. */
                            timezone?: string;
                            addedAfter?: string;
                            addedBefore?: string;
                            capturedAfter?: string;
                            /** @description Each bound is included. A date or a month stands for all of it. */
                            capturedBefore?: string;
                            /** @description A person's whole name, or a list of names that it must all have. */
                            face?: string | string[];
                            /** @description A whole label, or a list of labels that it must all have. */
                            object?: string | string[];
                            /** @description Part of `locationString`. */
                            place?: string;
                            /** @description Part of `ai.text`. */
                            ocr?: string;
                            type?: string | string[];
                            style?: string;
                            metadataField?: string;
                            metadataValue?: string | number | boolean;
                            minRating?: number;
                            /** @description Every key must have its value, or one of its list. A dotted key descends. */
                            metadata?: {
                                [key: string]: (string | number | boolean | (null)) | (string | number | boolean | (null))[];
                            };
                            /** @description All of them. */
                            tags?: string | string[];
                            /** @description The end user who owns it. */
                            userId?: string;
                            /** @description Its path is under this folder. */
                            folder?: string;
                            /** @description The same as `metadata: {albumId}`. */
                            albumId?: string | number;
                            /** @description From `GET /v1/people`. All of them. */
                            personId?: string | string[];
                            /**
                             * Format: uuid
                             * @description From `GET /v1/dam/groups`.
                             */
                            groupId?: string;
                            /** @description The make, or its first words. */
                            cameraMake?: string;
                            /** @description The model, with or without the make. */
                            cameraModel?: string;
                            /** @description Colours near it cover a fifth of the picture. */
                            color?: string;
                            /** @enum {string} */
                            orientation?: "landscape" | "portrait" | "square";
                            /** @description In pixels. Each bound is included. */
                            width?: {
                                min?: number;
                                max?: number;
                            };
                            height?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In bytes. */
                            size?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In seconds. */
                            duration?: {
                                min?: number;
                                max?: number;
                            };
                            requiresSignature?: boolean;
                            near?: {
                                lat: number;
                                lon: number;
                                km: number;
                            };
                            within?: {
                                north: number;
                                south: number;
                                east: number;
                                west: number;
                            };
                        }[];
                        /** @description Leaves out the assets that match all of these. */
                        not?: {
                            /** @description For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC. */
                            timezone?: string;
                            addedAfter?: string;
                            addedBefore?: string;
                            capturedAfter?: string;
                            /** @description Each bound is included. A date or a month stands for all of it. */
                            capturedBefore?: string;
                            /** @description A person's whole name, or a list of names that it must all have. */
                            face?: string | string[];
                            /** @description A whole label, or a list of labels that it must all have. */
                            object?: string | string[];
                            /** @description Part of `locationString`. */
                            place?: string;
                            /** @description Part of `ai.text`. */
                            ocr?: string;
                            type?: string | string[];
                            style?: string;
                            metadataField?: string;
                            metadataValue?: string | number | boolean;
                            minRating?: number;
                            /** @description Every key must have its value, or one of its list. A dotted key descends. */
                            metadata?: {
                                [key: string]: (string | number | boolean | (null)) | (string | number | boolean | (null))[];
                            };
                            /** @description All of them. */
                            tags?: string | string[];
                            /** @description The end user who owns it. */
                            userId?: string;
                            /** @description Its path is under this folder. */
                            folder?: string;
                            /** @description The same as `metadata: {albumId}`. */
                            albumId?: string | number;
                            /** @description From `GET /v1/people`. All of them. */
                            personId?: string | string[];
                            /**
                             * Format: uuid
                             * @description From `GET /v1/dam/groups`.
                             */
                            groupId?: string;
                            /** @description The make, or its first words. */
                            cameraMake?: string;
                            /** @description The model, with or without the make. */
                            cameraModel?: string;
                            /** @description Colours near it cover a fifth of the picture. */
                            color?: string;
                            /** @enum {string} */
                            orientation?: "landscape" | "portrait" | "square";
                            /** @description In pixels. Each bound is included. */
                            width?: {
                                min?: number;
                                max?: number;
                            };
                            height?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In bytes. */
                            size?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In seconds. */
                            duration?: {
                                min?: number;
                                max?: number;
                            };
                            requiresSignature?: boolean;
                            near?: {
                                lat: number;
                                lon: number;
                                km: number;
                            };
                            within?: {
                                north: number;
                                south: number;
                                east: number;
                                west: number;
                            };
                        };
                    };
                    facets?: {
                        /** @enum {string} */
                        field: "faces" | "labels" | "places" | "tags" | "mimeType" | "cameraMake" | "cameraModel" | "months" | "cells";
                        /**
                         * @description The side of each of `cells`, whose values are the `lat,lon` of their middles.
                         * @default 1
                         */
                        degrees?: number;
                        /** @default 50 */
                        size?: number;
                        /**
                         * @default count
                         * @enum {string}
                         */
                        order?: "count" | "key";
                    }[];
                    /** @description Each hit then has only these top-level fields and `id`. */
                    fields?: ("id" | "status" | "mimeType" | "originalName" | "title" | "url" | "thumbnailUrl" | "path" | "pathUrl" | "version" | "sourceId" | "focalPoint" | "tags" | "metadata" | "userId" | "orgId" | "size" | "width" | "height" | "thumbhash" | "colors" | "captureDate" | "captureLocalTime" | "captureOffset" | "cameraMake" | "cameraModel" | "location" | "locationString" | "exif" | "rawExif" | "duration" | "pageCount" | "summary" | "ai" | "aiAnalysis" | "cutout" | "hlsStream" | "fileHash" | "embeddingModel" | "stages" | "requiresSignature" | "expires_at" | "createdAt" | "updatedAt" | "matchScore" | "score" | "moments")[];
                    /** @description In `standard` mode, ranks and counts only this many matches of the query, the newest. */
                    maxMatches?: number;
                };
            };
        };
        responses: {
            /** @description Search by keyword or by meaning */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Hit"][];
                        pagination: {
                            page: number;
                            limit: number;
                            total: number;
                            /**
                             * @description More assets may match than `maxMatches`, or than one vector search returns.
                             * @enum {boolean}
                             */
                            totalIsCapped?: true;
                        };
                        facets?: {
                            [key: string]: {
                                value: string;
                                count: number;
                            }[];
                        };
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description In `ai` mode, Milvus or the query encoder is down */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    SearchController_findByPicture: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "file": ""
                 *     }
                 */
                "multipart/form-data": {
                    /** Format: binary */
                    file: string;
                    body?: string | {
                        /** @default 12 */
                        limit?: number;
                        /** @default 0 */
                        minScore?: number;
                        filters?: {
                            /** @description For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC. */
                            timezone?: string;
                            addedAfter?: string;
                            addedBefore?: string;
                            capturedAfter?: string;
                            /** @description Each bound is included. A date or a month stands for all of it. */
                            capturedBefore?: string;
                            /** @description A person's whole name, or a list of names that it must all have. */
                            face?: string | string[];
                            /** @description A whole label, or a list of labels that it must all have. */
                            object?: string | string[];
                            /** @description Part of `locationString`. */
                            place?: string;
                            /** @description Part of `ai.text`. */
                            ocr?: string;
                            type?: string | string[];
                            style?: string;
                            metadataField?: string;
                            metadataValue?: string | number | boolean;
                            minRating?: number;
                            /** @description Every key must have its value, or one of its list. A dotted key descends. */
                            metadata?: {
                                [key: string]: (string | number | boolean | (null)) | (string | number | boolean | (null))[];
                            };
                            /** @description All of them. */
                            tags?: string | string[];
                            /** @description The end user who owns it. */
                            userId?: string;
                            /** @description Its path is under this folder. */
                            folder?: string;
                            /** @description The same as `metadata: {albumId}`. */
                            albumId?: string | number;
                            /** @description From `GET /v1/people`. All of them. */
                            personId?: string | string[];
                            /**
                             * Format: uuid
                             * @description From `GET /v1/dam/groups`.
                             */
                            groupId?: string;
                            /** @description The make, or its first words. */
                            cameraMake?: string;
                            /** @description The model, with or without the make. */
                            cameraModel?: string;
                            /** @description Colours near it cover a fifth of the picture. */
                            color?: string;
                            /** @enum {string} */
                            orientation?: "landscape" | "portrait" | "square";
                            /** @description In pixels. Each bound is included. */
                            width?: {
                                min?: number;
                                max?: number;
                            };
                            height?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In bytes. */
                            size?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In seconds. */
                            duration?: {
                                min?: number;
                                max?: number;
                            };
                            requiresSignature?: boolean;
                            near?: {
                                lat: number;
                                lon: number;
                                km: number;
                            };
                            within?: {
                                north: number;
                                south: number;
                                east: number;
                                west: number;
                            };
                            /** @description One of these must match too. */
                            anyOf?: {
                                /** @description For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC. */
                                timezone?: string;
                                addedAfter?: string;
                                addedBefore?: string;
                                capturedAfter?: string;
                                /** @description Each bound is included. A date or a month stands for all of it. */
                                capturedBefore?: string;
                                /** @description A person's whole name, or a list of names that it must all have. */
                                face?: string | string[];
                                /** @description A whole label, or a list of labels that it must all have. */
                                object?: string | string[];
                                /** @description Part of `locationString`. */
                                place?: string;
                                /** @description Part of `ai.text`. */
                                ocr?: string;
                                type?: string | string[];
                                style?: string;
                                metadataField?: string;
                                metadataValue?: string | number | boolean;
                                minRating?: number;
                                /** @description Every key must have its value, or one of its list. A dotted key descends. */
                                metadata?: {
                                    [key: string]: (string | number | boolean | (null)) | (string | number | boolean | (null))[];
                                };
                                /** @description All of them. */
                                tags?: string | string[];
                                /** @description The end user who owns it. */
                                userId?: string;
                                /** @description Its path is under this folder. */
                                folder?: string;
                                /** @description The same as `metadata: {albumId}`. */
                                albumId?: string | number;
                                /** @description From `GET /v1/people`. All of them. */
                                personId?: string | string[];
                                /**
                                 * Format: uuid
                                 * @description From `GET /v1/dam/groups`.
                                 */
                                groupId?: string;
                                /** @description The make, or its first words. */
                                cameraMake?: string;
                                /** @description The model, with or without the make. */
                                cameraModel?: string;
                                /** @description Colours near it cover a fifth of the picture. */
                                color?: string;
                                /** @enum {string} */
                                orientation?: "landscape" | "portrait" | "square";
                                /** @description In pixels. Each bound is included. */
                                width?: {
                                    min?: number;
                                    max?: number;
                                };
                                height?: {
                                    min?: number;
                                    max?: number;
                                };
                                /** @description In bytes. */
                                size?: {
                                    min?: number;
                                    max?: number;
                                };
                                /** @description In seconds. */
                                duration?: {
                                    min?: number;
                                    max?: number;
                                };
                                requiresSignature?: boolean;
                                near?: {
                                    lat: number;
                                    lon: number;
                                    km: number;
                                };
                                within?: {
                                    north: number;
                                    south: number;
                                    east: number;
                                    west: number;
                                };
                            }[];
                            /** @description Leaves out the assets that match all of these. */
                            not?: {
                                /** @description For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC. */
                                timezone?: string;
                                addedAfter?: string;
                                addedBefore?: string;
                                capturedAfter?: string;
                                /** @description Each bound is included. A date or a month stands for all of it. */
                                capturedBefore?: string;
                                /** @description A person's whole name, or a list of names that it must all have. */
                                face?: string | string[];
                                /** @description A whole label, or a list of labels that it must all have. */
                                object?: string | string[];
                                /** @description Part of `locationString`. */
                                place?: string;
                                /** @description Part of `ai.text`. */
                                ocr?: string;
                                type?: string | string[];
                                style?: string;
                                metadataField?: string;
                                metadataValue?: string | number | boolean;
                                minRating?: number;
                                /** @description Every key must have its value, or one of its list. A dotted key descends. */
                                metadata?: {
                                    [key: string]: (string | number | boolean | (null)) | (string | number | boolean | (null))[];
                                };
                                /** @description All of them. */
                                tags?: string | string[];
                                /** @description The end user who owns it. */
                                userId?: string;
                                /** @description Its path is under this folder. */
                                folder?: string;
                                /** @description The same as `metadata: {albumId}`. */
                                albumId?: string | number;
                                /** @description From `GET /v1/people`. All of them. */
                                personId?: string | string[];
                                /**
                                 * Format: uuid
                                 * @description From `GET /v1/dam/groups`.
                                 */
                                groupId?: string;
                                /** @description The make, or its first words. */
                                cameraMake?: string;
                                /** @description The model, with or without the make. */
                                cameraModel?: string;
                                /** @description Colours near it cover a fifth of the picture. */
                                color?: string;
                                /** @enum {string} */
                                orientation?: "landscape" | "portrait" | "square";
                                /** @description In pixels. Each bound is included. */
                                width?: {
                                    min?: number;
                                    max?: number;
                                };
                                height?: {
                                    min?: number;
                                    max?: number;
                                };
                                /** @description In bytes. */
                                size?: {
                                    min?: number;
                                    max?: number;
                                };
                                /** @description In seconds. */
                                duration?: {
                                    min?: number;
                                    max?: number;
                                };
                                requiresSignature?: boolean;
                                near?: {
                                    lat: number;
                                    lon: number;
                                    km: number;
                                };
                                within?: {
                                    north: number;
                                    south: number;
                                    east: number;
                                    west: number;
                                };
                            };
                        };
                        /** @description The same as `filters`. Both apply. */
                        advancedFilters?: {
                            /** @description For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC. */
                            timezone?: string;
                            addedAfter?: string;
                            addedBefore?: string;
                            capturedAfter?: string;
                            /** @description Each bound is included. A date or a month stands for all of it. */
                            capturedBefore?: string;
                            /** @description A person's whole name, or a list of names that it must all have. */
                            face?: string | string[];
                            /** @description A whole label, or a list of labels that it must all have. */
                            object?: string | string[];
                            /** @description Part of `locationString`. */
                            place?: string;
                            /** @description Part of `ai.text`. */
                            ocr?: string;
                            type?: string | string[];
                            style?: string;
                            metadataField?: string;
                            metadataValue?: string | number | boolean;
                            minRating?: number;
                            /** @description Every key must have its value, or one of its list. A dotted key descends. */
                            metadata?: {
                                [key: string]: (string | number | boolean | (null)) | (string | number | boolean | (null))[];
                            };
                            /** @description All of them. */
                            tags?: string | string[];
                            /** @description The end user who owns it. */
                            userId?: string;
                            /** @description Its path is under this folder. */
                            folder?: string;
                            /** @description The same as `metadata: {albumId}`. */
                            albumId?: string | number;
                            /** @description From `GET /v1/people`. All of them. */
                            personId?: string | string[];
                            /**
                             * Format: uuid
                             * @description From `GET /v1/dam/groups`.
                             */
                            groupId?: string;
                            /** @description The make, or its first words. */
                            cameraMake?: string;
                            /** @description The model, with or without the make. */
                            cameraModel?: string;
                            /** @description Colours near it cover a fifth of the picture. */
                            color?: string;
                            /** @enum {string} */
                            orientation?: "landscape" | "portrait" | "square";
                            /** @description In pixels. Each bound is included. */
                            width?: {
                                min?: number;
                                max?: number;
                            };
                            height?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In bytes. */
                            size?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In seconds. */
                            duration?: {
                                min?: number;
                                max?: number;
                            };
                            requiresSignature?: boolean;
                            near?: {
                                lat: number;
                                lon: number;
                                km: number;
                            };
                            within?: {
                                north: number;
                                south: number;
                                east: number;
                                west: number;
                            };
                            /** @description One of these must match too. */
                            anyOf?: {
                                /** @description For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC. */
                                timezone?: string;
                                addedAfter?: string;
                                addedBefore?: string;
                                capturedAfter?: string;
                                /** @description Each bound is included. A date or a month stands for all of it. */
                                capturedBefore?: string;
                                /** @description A person's whole name, or a list of names that it must all have. */
                                face?: string | string[];
                                /** @description A whole label, or a list of labels that it must all have. */
                                object?: string | string[];
                                /** @description Part of `locationString`. */
                                place?: string;
                                /** @description Part of `ai.text`. */
                                ocr?: string;
                                type?: string | string[];
                                style?: string;
                                metadataField?: string;
                                metadataValue?: string | number | boolean;
                                minRating?: number;
                                /** @description Every key must have its value, or one of its list. A dotted key descends. */
                                metadata?: {
                                    [key: string]: (string | number | boolean | (null)) | (string | number | boolean | (null))[];
                                };
                                /** @description All of them. */
                                tags?: string | string[];
                                /** @description The end user who owns it. */
                                userId?: string;
                                /** @description Its path is under this folder. */
                                folder?: string;
                                /** @description The same as `metadata: {albumId}`. */
                                albumId?: string | number;
                                /** @description From `GET /v1/people`. All of them. */
                                personId?: string | string[];
                                /**
                                 * Format: uuid
                                 * @description From `GET /v1/dam/groups`.
                                 */
                                groupId?: string;
                                /** @description The make, or its first words. */
                                cameraMake?: string;
                                /** @description The model, with or without the make. */
                                cameraModel?: string;
                                /** @description Colours near it cover a fifth of the picture. */
                                color?: string;
                                /** @enum {string} */
                                orientation?: "landscape" | "portrait" | "square";
                                /** @description In pixels. Each bound is included. */
                                width?: {
                                    min?: number;
                                    max?: number;
                                };
                                height?: {
                                    min?: number;
                                    max?: number;
                                };
                                /** @description In bytes. */
                                size?: {
                                    min?: number;
                                    max?: number;
                                };
                                /** @description In seconds. */
                                duration?: {
                                    min?: number;
                                    max?: number;
                                };
                                requiresSignature?: boolean;
                                near?: {
                                    lat: number;
                                    lon: number;
                                    km: number;
                                };
                                within?: {
                                    north: number;
                                    south: number;
                                    east: number;
                                    west: number;
                                };
                            }[];
                            /** @description Leaves out the assets that match all of these. */
                            not?: {
                                /** @description For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC. */
                                timezone?: string;
                                addedAfter?: string;
                                addedBefore?: string;
                                capturedAfter?: string;
                                /** @description Each bound is included. A date or a month stands for all of it. */
                                capturedBefore?: string;
                                /** @description A person's whole name, or a list of names that it must all have. */
                                face?: string | string[];
                                /** @description A whole label, or a list of labels that it must all have. */
                                object?: string | string[];
                                /** @description Part of `locationString`. */
                                place?: string;
                                /** @description Part of `ai.text`. */
                                ocr?: string;
                                type?: string | string[];
                                style?: string;
                                metadataField?: string;
                                metadataValue?: string | number | boolean;
                                minRating?: number;
                                /** @description Every key must have its value, or one of its list. A dotted key descends. */
                                metadata?: {
                                    [key: string]: (string | number | boolean | (null)) | (string | number | boolean | (null))[];
                                };
                                /** @description All of them. */
                                tags?: string | string[];
                                /** @description The end user who owns it. */
                                userId?: string;
                                /** @description Its path is under this folder. */
                                folder?: string;
                                /** @description The same as `metadata: {albumId}`. */
                                albumId?: string | number;
                                /** @description From `GET /v1/people`. All of them. */
                                personId?: string | string[];
                                /**
                                 * Format: uuid
                                 * @description From `GET /v1/dam/groups`.
                                 */
                                groupId?: string;
                                /** @description The make, or its first words. */
                                cameraMake?: string;
                                /** @description The model, with or without the make. */
                                cameraModel?: string;
                                /** @description Colours near it cover a fifth of the picture. */
                                color?: string;
                                /** @enum {string} */
                                orientation?: "landscape" | "portrait" | "square";
                                /** @description In pixels. Each bound is included. */
                                width?: {
                                    min?: number;
                                    max?: number;
                                };
                                height?: {
                                    min?: number;
                                    max?: number;
                                };
                                /** @description In bytes. */
                                size?: {
                                    min?: number;
                                    max?: number;
                                };
                                /** @description In seconds. */
                                duration?: {
                                    min?: number;
                                    max?: number;
                                };
                                requiresSignature?: boolean;
                                near?: {
                                    lat: number;
                                    lon: number;
                                    km: number;
                                };
                                within?: {
                                    north: number;
                                    south: number;
                                    east: number;
                                    west: number;
                                };
                            };
                        };
                        excludeAssetIds?: string[];
                    };
                };
            };
        };
        responses: {
            /** @description Find assets that look like a picture, which is not kept */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Hit"][];
                        total: number;
                        /**
                         * @description The filter keeps more assets, which one vector search did not reach.
                         * @enum {boolean}
                         */
                        totalIsCapped?: true;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description The file is missing, or is no picture */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description It is past the limit */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    SearchController_listDuplicates: {
        parameters: {
            query?: {
                page?: number;
                /** @description Groups. */
                limit?: number;
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List pictures that are resized, saved again or lightly cropped copies of each other */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        groups: {
                            /** @description The best first: the most pixels, then the most bytes. Up to 100. */
                            assets: components["schemas"]["Asset"][];
                        }[];
                        pagination: {
                            page: number;
                            limit: number;
                            total: number;
                        };
                        /** @description Assets that have not been compared yet. While there are any, groups may be missing. */
                        pendingCount: number;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    SearchController_findSimilar: {
        parameters: {
            query?: {
                limit?: number;
                minScore?: number;
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Find similar assets */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        assetId: string;
                        results: components["schemas"]["Hit"][];
                        total: number;
                        /**
                         * @description The filter keeps more assets, which one vector search did not reach.
                         * @enum {boolean}
                         */
                        totalIsCapped?: true;
                        /** @enum {string} */
                        reason?: "no-embedding";
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    SearchController_filterSimilar: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "limit": 5
                 *     }
                 */
                "application/json": {
                    /** @default 12 */
                    limit?: number;
                    /** @default 0 */
                    minScore?: number;
                    filters?: {
                        /** @description For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC. */
                        timezone?: string;
                        addedAfter?: string;
                        addedBefore?: string;
                        capturedAfter?: string;
                        /** @description Each bound is included. A date or a month stands for all of it. */
                        capturedBefore?: string;
                        /** @description A person's whole name, or a list of names that it must all have. */
                        face?: string | string[];
                        /** @description A whole label, or a list of labels that it must all have. */
                        object?: string | string[];
                        /** @description Part of `locationString`. */
                        place?: string;
                        /** @description Part of `ai.text`. */
                        ocr?: string;
                        type?: string | string[];
                        style?: string;
                        metadataField?: string;
                        metadataValue?: string | number | boolean;
                        minRating?: number;
                        /** @description Every key must have its value, or one of its list. A dotted key descends. */
                        metadata?: {
                            [key: string]: (string | number | boolean | (null)) | (string | number | boolean | (null))[];
                        };
                        /** @description All of them. */
                        tags?: string | string[];
                        /** @description The end user who owns it. */
                        userId?: string;
                        /** @description Its path is under this folder. */
                        folder?: string;
                        /** @description The same as `metadata: {albumId}`. */
                        albumId?: string | number;
                        /** @description From `GET /v1/people`. All of them. */
                        personId?: string | string[];
                        /**
                         * Format: uuid
                         * @description From `GET /v1/dam/groups`.
                         */
                        groupId?: string;
                        /** @description The make, or its first words. */
                        cameraMake?: string;
                        /** @description The model, with or without the make. */
                        cameraModel?: string;
                        /** @description Colours near it cover a fifth of the picture. */
                        color?: string;
                        /** @enum {string} */
                        orientation?: "landscape" | "portrait" | "square";
                        /** @description In pixels. Each bound is included. */
                        width?: {
                            min?: number;
                            max?: number;
                        };
                        height?: {
                            min?: number;
                            max?: number;
                        };
                        /** @description In bytes. */
                        size?: {
                            min?: number;
                            max?: number;
                        };
                        /** @description In seconds. */
                        duration?: {
                            min?: number;
                            max?: number;
                        };
                        requiresSignature?: boolean;
                        near?: {
                            lat: number;
                            lon: number;
                            km: number;
                        };
                        within?: {
                            north: number;
                            south: number;
                            east: number;
                            west: number;
                        };
                        /** @description One of these must match too. */
                        anyOf?: {
                            /** @description For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC. */
                            timezone?: string;
                            addedAfter?: string;
                            addedBefore?: string;
                            capturedAfter?: string;
                            /** @description Each bound is included. A date or a month stands for all of it. */
                            capturedBefore?: string;
                            /** @description A person's whole name, or a list of names that it must all have. */
                            face?: string | string[];
                            /** @description A whole label, or a list of labels that it must all have. */
                            object?: string | string[];
                            /** @description Part of `locationString`. */
                            place?: string;
                            /** @description Part of `ai.text`. */
                            ocr?: string;
                            type?: string | string[];
                            style?: string;
                            metadataField?: string;
                            metadataValue?: string | number | boolean;
                            minRating?: number;
                            /** @description Every key must have its value, or one of its list. A dotted key descends. */
                            metadata?: {
                                [key: string]: (string | number | boolean | (null)) | (string | number | boolean | (null))[];
                            };
                            /** @description All of them. */
                            tags?: string | string[];
                            /** @description The end user who owns it. */
                            userId?: string;
                            /** @description Its path is under this folder. */
                            folder?: string;
                            /** @description The same as `metadata: {albumId}`. */
                            albumId?: string | number;
                            /** @description From `GET /v1/people`. All of them. */
                            personId?: string | string[];
                            /**
                             * Format: uuid
                             * @description From `GET /v1/dam/groups`.
                             */
                            groupId?: string;
                            /** @description The make, or its first words. */
                            cameraMake?: string;
                            /** @description The model, with or without the make. */
                            cameraModel?: string;
                            /** @description Colours near it cover a fifth of the picture. */
                            color?: string;
                            /** @enum {string} */
                            orientation?: "landscape" | "portrait" | "square";
                            /** @description In pixels. Each bound is included. */
                            width?: {
                                min?: number;
                                max?: number;
                            };
                            height?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In bytes. */
                            size?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In seconds. */
                            duration?: {
                                min?: number;
                                max?: number;
                            };
                            requiresSignature?: boolean;
                            near?: {
                                lat: number;
                                lon: number;
                                km: number;
                            };
                            within?: {
                                north: number;
                                south: number;
                                east: number;
                                west: number;
                            };
                        }[];
                        /** @description Leaves out the assets that match all of these. */
                        not?: {
                            /** @description For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC. */
                            timezone?: string;
                            addedAfter?: string;
                            addedBefore?: string;
                            capturedAfter?: string;
                            /** @description Each bound is included. A date or a month stands for all of it. */
                            capturedBefore?: string;
                            /** @description A person's whole name, or a list of names that it must all have. */
                            face?: string | string[];
                            /** @description A whole label, or a list of labels that it must all have. */
                            object?: string | string[];
                            /** @description Part of `locationString`. */
                            place?: string;
                            /** @description Part of `ai.text`. */
                            ocr?: string;
                            type?: string | string[];
                            style?: string;
                            metadataField?: string;
                            metadataValue?: string | number | boolean;
                            minRating?: number;
                            /** @description Every key must have its value, or one of its list. A dotted key descends. */
                            metadata?: {
                                [key: string]: (string | number | boolean | (null)) | (string | number | boolean | (null))[];
                            };
                            /** @description All of them. */
                            tags?: string | string[];
                            /** @description The end user who owns it. */
                            userId?: string;
                            /** @description Its path is under this folder. */
                            folder?: string;
                            /** @description The same as `metadata: {albumId}`. */
                            albumId?: string | number;
                            /** @description From `GET /v1/people`. All of them. */
                            personId?: string | string[];
                            /**
                             * Format: uuid
                             * @description From `GET /v1/dam/groups`.
                             */
                            groupId?: string;
                            /** @description The make, or its first words. */
                            cameraMake?: string;
                            /** @description The model, with or without the make. */
                            cameraModel?: string;
                            /** @description Colours near it cover a fifth of the picture. */
                            color?: string;
                            /** @enum {string} */
                            orientation?: "landscape" | "portrait" | "square";
                            /** @description In pixels. Each bound is included. */
                            width?: {
                                min?: number;
                                max?: number;
                            };
                            height?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In bytes. */
                            size?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In seconds. */
                            duration?: {
                                min?: number;
                                max?: number;
                            };
                            requiresSignature?: boolean;
                            near?: {
                                lat: number;
                                lon: number;
                                km: number;
                            };
                            within?: {
                                north: number;
                                south: number;
                                east: number;
                                west: number;
                            };
                        };
                    };
                    /** @description The same as `filters`. Both apply. */
                    advancedFilters?: {
                        /** @description For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC. */
                        timezone?: string;
                        addedAfter?: string;
                        addedBefore?: string;
                        capturedAfter?: string;
                        /** @description Each bound is included. A date or a month stands for all of it. */
                        capturedBefore?: string;
                        /** @description A person's whole name, or a list of names that it must all have. */
                        face?: string | string[];
                        /** @description A whole label, or a list of labels that it must all have. */
                        object?: string | string[];
                        /** @description Part of `locationString`. */
                        place?: string;
                        /** @description Part of `ai.text`. */
                        ocr?: string;
                        type?: string | string[];
                        style?: string;
                        metadataField?: string;
                        metadataValue?: string | number | boolean;
                        minRating?: number;
                        /** @description Every key must have its value, or one of its list. A dotted key descends. */
                        metadata?: {
                            [key: string]: (string | number | boolean | (null)) | (string | number | boolean | (null))[];
                        };
                        /** @description All of them. */
                        tags?: string | string[];
                        /** @description The end user who owns it. */
                        userId?: string;
                        /** @description Its path is under this folder. */
                        folder?: string;
                        /** @description The same as `metadata: {albumId}`. */
                        albumId?: string | number;
                        /** @description From `GET /v1/people`. All of them. */
                        personId?: string | string[];
                        /**
                         * Format: uuid
                         * @description From `GET /v1/dam/groups`.
                         */
                        groupId?: string;
                        /** @description The make, or its first words. */
                        cameraMake?: string;
                        /** @description The model, with or without the make. */
                        cameraModel?: string;
                        /** @description Colours near it cover a fifth of the picture. */
                        color?: string;
                        /** @enum {string} */
                        orientation?: "landscape" | "portrait" | "square";
                        /** @description In pixels. Each bound is included. */
                        width?: {
                            min?: number;
                            max?: number;
                        };
                        height?: {
                            min?: number;
                            max?: number;
                        };
                        /** @description In bytes. */
                        size?: {
                            min?: number;
                            max?: number;
                        };
                        /** @description In seconds. */
                        duration?: {
                            min?: number;
                            max?: number;
                        };
                        requiresSignature?: boolean;
                        near?: {
                            lat: number;
                            lon: number;
                            km: number;
                        };
                        within?: {
                            north: number;
                            south: number;
                            east: number;
                            west: number;
                        };
                        /** @description One of these must match too. */
                        anyOf?: {
                            /** @description For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC. */
                            timezone?: string;
                            addedAfter?: string;
                            addedBefore?: string;
                            capturedAfter?: string;
                            /** @description Each bound is included. A date or a month stands for all of it. */
                            capturedBefore?: string;
                            /** @description A person's whole name, or a list of names that it must all have. */
                            face?: string | string[];
                            /** @description A whole label, or a list of labels that it must all have. */
                            object?: string | string[];
                            /** @description Part of `locationString`. */
                            place?: string;
                            /** @description Part of `ai.text`. */
                            ocr?: string;
                            type?: string | string[];
                            style?: string;
                            metadataField?: string;
                            metadataValue?: string | number | boolean;
                            minRating?: number;
                            /** @description Every key must have its value, or one of its list. A dotted key descends. */
                            metadata?: {
                                [key: string]: (string | number | boolean | (null)) | (string | number | boolean | (null))[];
                            };
                            /** @description All of them. */
                            tags?: string | string[];
                            /** @description The end user who owns it. */
                            userId?: string;
                            /** @description Its path is under this folder. */
                            folder?: string;
                            /** @description The same as `metadata: {albumId}`. */
                            albumId?: string | number;
                            /** @description From `GET /v1/people`. All of them. */
                            personId?: string | string[];
                            /**
                             * Format: uuid
                             * @description From `GET /v1/dam/groups`.
                             */
                            groupId?: string;
                            /** @description The make, or its first words. */
                            cameraMake?: string;
                            /** @description The model, with or without the make. */
                            cameraModel?: string;
                            /** @description Colours near it cover a fifth of the picture. */
                            color?: string;
                            /** @enum {string} */
                            orientation?: "landscape" | "portrait" | "square";
                            /** @description In pixels. Each bound is included. */
                            width?: {
                                min?: number;
                                max?: number;
                            };
                            height?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In bytes. */
                            size?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In seconds. */
                            duration?: {
                                min?: number;
                                max?: number;
                            };
                            requiresSignature?: boolean;
                            near?: {
                                lat: number;
                                lon: number;
                                km: number;
                            };
                            within?: {
                                north: number;
                                south: number;
                                east: number;
                                west: number;
                            };
                        }[];
                        /** @description Leaves out the assets that match all of these. */
                        not?: {
                            /** @description For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC. */
                            timezone?: string;
                            addedAfter?: string;
                            addedBefore?: string;
                            capturedAfter?: string;
                            /** @description Each bound is included. A date or a month stands for all of it. */
                            capturedBefore?: string;
                            /** @description A person's whole name, or a list of names that it must all have. */
                            face?: string | string[];
                            /** @description A whole label, or a list of labels that it must all have. */
                            object?: string | string[];
                            /** @description Part of `locationString`. */
                            place?: string;
                            /** @description Part of `ai.text`. */
                            ocr?: string;
                            type?: string | string[];
                            style?: string;
                            metadataField?: string;
                            metadataValue?: string | number | boolean;
                            minRating?: number;
                            /** @description Every key must have its value, or one of its list. A dotted key descends. */
                            metadata?: {
                                [key: string]: (string | number | boolean | (null)) | (string | number | boolean | (null))[];
                            };
                            /** @description All of them. */
                            tags?: string | string[];
                            /** @description The end user who owns it. */
                            userId?: string;
                            /** @description Its path is under this folder. */
                            folder?: string;
                            /** @description The same as `metadata: {albumId}`. */
                            albumId?: string | number;
                            /** @description From `GET /v1/people`. All of them. */
                            personId?: string | string[];
                            /**
                             * Format: uuid
                             * @description From `GET /v1/dam/groups`.
                             */
                            groupId?: string;
                            /** @description The make, or its first words. */
                            cameraMake?: string;
                            /** @description The model, with or without the make. */
                            cameraModel?: string;
                            /** @description Colours near it cover a fifth of the picture. */
                            color?: string;
                            /** @enum {string} */
                            orientation?: "landscape" | "portrait" | "square";
                            /** @description In pixels. Each bound is included. */
                            width?: {
                                min?: number;
                                max?: number;
                            };
                            height?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In bytes. */
                            size?: {
                                min?: number;
                                max?: number;
                            };
                            /** @description In seconds. */
                            duration?: {
                                min?: number;
                                max?: number;
                            };
                            requiresSignature?: boolean;
                            near?: {
                                lat: number;
                                lon: number;
                                km: number;
                            };
                            within?: {
                                north: number;
                                south: number;
                                east: number;
                                west: number;
                            };
                        };
                    };
                    excludeAssetIds?: string[];
                };
            };
        };
        responses: {
            /** @description Find similar assets, with filters */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        assetId: string;
                        results: components["schemas"]["Hit"][];
                        total: number;
                        /**
                         * @description The filter keeps more assets, which one vector search did not reach.
                         * @enum {boolean}
                         */
                        totalIsCapped?: true;
                        /** @enum {string} */
                        reason?: "no-embedding";
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    BackgroundsController_list: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List backgrounds */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Background"][];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    BackgroundsController_create: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Studio",
                 *       "assetId": "00000000-0000-4000-8000-000000000000"
                 *     }
                 */
                "application/json": {
                    name: string;
                    /** @description A picture of the tenant. */
                    assetId: string;
                    /**
                     * @description Any JSON object.
                     * @default {}
                     */
                    metadata?: {
                        [key: string]: unknown;
                    };
                };
            };
        };
        responses: {
            /** @description Make a background of a picture */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name: string;
                        /** @description A picture of the tenant. */
                        assetId: string;
                        /**
                         * @description Any JSON object.
                         * @default {}
                         */
                        metadata: {
                            [key: string]: unknown;
                        };
                        /**
                         * Format: uuid
                         * @description For `bg_asset=`.
                         */
                        id: string;
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    BackgroundsController_get: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Get a background */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name: string;
                        /** @description A picture of the tenant. */
                        assetId: string;
                        /**
                         * @description Any JSON object.
                         * @default {}
                         */
                        metadata: {
                            [key: string]: unknown;
                        };
                        /**
                         * Format: uuid
                         * @description For `bg_asset=`.
                         */
                        id: string;
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such background */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    BackgroundsController_remove: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Delete a background, but not its picture */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such background */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    BackgroundsController_edit: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "White studio"
                 *     }
                 */
                "application/json": {
                    name?: string;
                    /** @description Merged in, key by key. */
                    metadata?: {
                        [key: string]: unknown;
                    };
                };
            };
        };
        responses: {
            /** @description Change a background */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name: string;
                        /** @description A picture of the tenant. */
                        assetId: string;
                        /**
                         * @description Any JSON object.
                         * @default {}
                         */
                        metadata: {
                            [key: string]: unknown;
                        };
                        /**
                         * Format: uuid
                         * @description For `bg_asset=`.
                         */
                        id: string;
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such background */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AssetsController_download: {
        parameters: {
            query?: {
                /** @description `true` lets a browser show the file in place of saving it. */
                inline?: string;
                /** @description `pdf` converts an office or text file. */
                variant?: "original" | "pdf";
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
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
                content?: never;
            };
            /** @description The range that was asked for */
            206: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The asset is blocked */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description `variant=pdf` needs LibreOffice, which is not installed */
            501: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    LinksController_render: {
        parameters: {
            query?: {
                /** @description Width in pixels. Also `wd`, `width`. */
                w?: number;
                /** @description Height in pixels. Also `ht`, `height`. */
                h?: number;
                /** @description 1 to 4. Multiplies `w`, `h`, `pad` and `border`. */
                dpr?: number;
                /** @description `16:9` or `1.78`. Gives the missing side; alone, the largest crop of that shape. */
                ar?: string;
                /** @description With both sides: `cover` (the default), `contain`, `fill`, `inside` or `outside`. */
                fit?: "cover" | "contain" | "fill" | "inside" | "outside";
                /** @description The part that `cover` keeps, or where `contain` puts the picture: a side, a corner such as `northeast`, `center`, `entropy`, `attention` or `face`. The last two keep the faces that ingest found, or else the most striking part. */
                pos?: "top" | "right" | "bottom" | "left" | "center" | "northeast" | "southeast" | "southwest" | "northwest" | "north" | "east" | "south" | "west" | "centre" | "entropy" | "attention" | "face";
                /** @description `x,y` as fractions of the upright picture: the point that `cover` keeps. It wins over `pos` and the asset's `focalPoint`. */
                fp?: string;
                /** @description `x,y,w,h` in upright source pixels; or `face`, `entropy`, `attention` as `pos`; or a `fit` value. */
                crop?: string;
                /** @description `auto` removes a border of the colour of the top left pixel. */
                trim?: "auto" | "true" | "false";
                /** @description Never scale up. */
                no_enlarge?: string;
                /** @description Never scale down. */
                no_reduce?: string;
                /** @description The resampling kernel: `nearest`, `cubic`, `mitchell`, `lanczos2` or `lanczos3` (the default). */
                k?: "nearest" | "cubic" | "mitchell" | "lanczos2" | "lanczos3";
                /** @description Degrees clockwise. */
                rot?: number;
                /** @description Mirror top to bottom. */
                flip?: string;
                /** @description Mirror left to right. */
                flop?: string;
                /** @description Brightness, -100 to 100. */
                bri?: number;
                /** @description Contrast, -100 to 100. */
                con?: number;
                /** @description Saturation, -100 to 100. */
                sat?: number;
                /** @description Degrees around the colour wheel. */
                hue?: number;
                /** @description Shades of grey. */
                gray?: string;
                /** @description Keeps each pixel's lightness, in this colour. */
                tint?: string;
                /** @description Sigma, 0.3 to 1000, in output pixels. */
                blur?: number;
                /** @description 0 to 100. */
                sharpen?: number;
                /** @description Pixels around the picture, inside `w` and `h`: one to four numbers, as in CSS. `bg` fills them. */
                pad?: string;
                /** @description `WIDTH,COLOUR`, such as `4,black`. It lies around the padding, inside `w` and `h`. */
                border?: string;
                /** @description Fills what is transparent or padded. */
                bg?: string;
                /** @description Removes the background; PNG unless `fmt` says otherwise. It needs a credential or a signature. */
                bg_rem?: string;
                /** @description The id of a background from the library, to lay the cutout on. */
                bg_asset?: string;
                /** @description Edits the picture by this instruction. Like the next six, it needs a credential or a signature. */
                mimi?: string;
                /** @description The model and price: `lite`, `standard` (the default) or `4k`. Also `mimi`'s size: 1024, 2048 or 4096. */
                mimi_mode?: "lite" | "standard" | "4k";
                /** @description Keeps the subject, and generates the background that this describes. */
                mimi_bg?: string;
                /** @description Removes the object that this describes; `true` removes what `gen_mask` marks. */
                gen_rem?: string;
                /** @description Extends the picture to `w`, `h` or `ar`: `true`, or a description of what to add. */
                gen_fill?: string;
                /** @description Confines the edit to `x,y,w,h`, or to the white or transparent part of the asset with this id. */
                gen_mask?: string;
                /** @description `2k` or `4k`: the long side becomes 2048 or 4096, with detail from the image model. */
                upscale?: "2k" | "4k";
                /** @description With a generative parameter: answers 202 `{jobId, statusUrl}` at once. */
                async?: string;
                /** @description A document's page, from 1. */
                page?: number;
                /** @description A video's frame, in seconds. Without it, the poster. */
                time?: number;
                /** @description Where a [clip](video.md) of a video or a recording starts, in seconds. */
                start?: number;
                /** @description Where it ends, in seconds. */
                end?: number;
                /** @description A sheet of a video's frames for scrubbing; with `fmt=vtt`, its index. */
                sprite?: string;
                /** @description Corner radius in pixels; `max` is an ellipse. */
                r?: string;
                /** @description Plain text in any script, up to 1000 characters. It wraps to fit. */
                txt?: string;
                /** @description A family and optionally a style: `sans-serif` (the default), `serif`, `monospace`, `Noto Sans Bold`. */
                txt_font?: string;
                /** @description In pixels. Default: a sixteenth of the width. */
                txt_size?: number;
                /** @description Default: white. */
                txt_color?: string;
                /** @description A side, a corner or `center` (the default). */
                txt_pos?: "top" | "right" | "bottom" | "left" | "center" | "northeast" | "southeast" | "southwest" | "northwest" | "north" | "east" | "south" | "west" | "centre";
                /** @description Offset from `txt_pos`: inwards from an edge, or right of the centre. */
                txt_x?: number;
                /** @description Offset from `txt_pos`: inwards from an edge, or below the centre. */
                txt_y?: number;
                /** @description Up to 20 layers, as a JSON array in base64 or base64url. */
                o?: string;
                /** @description A picture of the same tenant, as a watermark. */
                wm?: string;
                /** @description Text as a watermark. */
                wm_text?: string;
                /** @description Of `wm_text`. Default: white. */
                wm_color?: string;
                /** @description The watermark's width. */
                wm_w?: number;
                /** @description The watermark's height. With both, it fits inside them. */
                wm_h?: number;
                /** @description Its width as a fraction of the output's. Default: its own, up to about a quarter. */
                wm_scale?: number;
                /** @description A side, a corner or `center`. Default: `southeast`. */
                wm_pos?: "top" | "right" | "bottom" | "left" | "center" | "northeast" | "southeast" | "southwest" | "northwest" | "north" | "east" | "south" | "west" | "centre";
                /** @description `single` (the default) or `tiled`. */
                wm_mode?: "single" | "tiled";
                /** @description Tiles across, 1 to 12. Default: 4. */
                wm_density?: number;
                /** @description 0 to 1. Default: 1 for a picture, 0.6 for text. */
                wm_opacity?: number;
                /** @description Degrees clockwise. */
                wm_rot?: number;
                /** @description `webp`, `jpeg`, `png`, `avif`, `gif`, or `auto` to follow `Accept`. For [videos](video.md) also `mp4`, `webm`, `m3u8`, `mp3`, `m4a`, `vtt` and `srt`. Also `format`. */
                fmt?: "webp" | "jpeg" | "jpg" | "png" | "avif" | "gif" | "auto" | "mp4" | "webm" | "m3u8" | "mp3" | "m4a" | "vtt" | "srt";
                /** @description Quality, 1 to 100. Default: 85. From 90 on, colour keeps its full resolution. `auto` is each format's match for JPEG at 80. Also `quality`. */
                q?: "auto" | number;
                /** @description `copyright` keeps the creator and the rights notice, in EXIF and XMP. A GIF cannot hold them. */
                keep?: string;
                /** @description Encode even where the stored file would have been sent as it is. */
                force?: string;
                /** @description Send as an attachment, named after the original. Also `export`. */
                download?: string;
                /** @description The id or the path of a picture to render in place of a missing asset. */
                default?: string;
                /** @description The asset's `version`. It changes only the URL, so that a browser does not show a replaced file. */
                v?: string;
                /** @description The alias of a named transformation. The URL's own parameters win over its. */
                t?: string;
                /** @description When the signature ends, in Unix seconds. */
                exp?: number;
                /** @description Keeps a signed path URL to this asset. Signing adds it for an end user's asset. */
                asset?: string;
                /** @description The signature. */
                sig?: string;
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description With `async=true`: the edit is being made */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        jobId: number;
                        /** @description Signed, so it needs no credential. */
                        statusUrl: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description To the same render at the edge */
            302: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A parameter is wrong */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The parameters need a credential or a signature */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description A signature is required, or the asset is blocked */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    LinksController_renderNamed: {
        parameters: {
            query?: {
                /** @description Width in pixels. Also `wd`, `width`. */
                w?: number;
                /** @description Height in pixels. Also `ht`, `height`. */
                h?: number;
                /** @description 1 to 4. Multiplies `w`, `h`, `pad` and `border`. */
                dpr?: number;
                /** @description `16:9` or `1.78`. Gives the missing side; alone, the largest crop of that shape. */
                ar?: string;
                /** @description With both sides: `cover` (the default), `contain`, `fill`, `inside` or `outside`. */
                fit?: "cover" | "contain" | "fill" | "inside" | "outside";
                /** @description The part that `cover` keeps, or where `contain` puts the picture: a side, a corner such as `northeast`, `center`, `entropy`, `attention` or `face`. The last two keep the faces that ingest found, or else the most striking part. */
                pos?: "top" | "right" | "bottom" | "left" | "center" | "northeast" | "southeast" | "southwest" | "northwest" | "north" | "east" | "south" | "west" | "centre" | "entropy" | "attention" | "face";
                /** @description `x,y` as fractions of the upright picture: the point that `cover` keeps. It wins over `pos` and the asset's `focalPoint`. */
                fp?: string;
                /** @description `x,y,w,h` in upright source pixels; or `face`, `entropy`, `attention` as `pos`; or a `fit` value. */
                crop?: string;
                /** @description `auto` removes a border of the colour of the top left pixel. */
                trim?: "auto" | "true" | "false";
                /** @description Never scale up. */
                no_enlarge?: string;
                /** @description Never scale down. */
                no_reduce?: string;
                /** @description The resampling kernel: `nearest`, `cubic`, `mitchell`, `lanczos2` or `lanczos3` (the default). */
                k?: "nearest" | "cubic" | "mitchell" | "lanczos2" | "lanczos3";
                /** @description Degrees clockwise. */
                rot?: number;
                /** @description Mirror top to bottom. */
                flip?: string;
                /** @description Mirror left to right. */
                flop?: string;
                /** @description Brightness, -100 to 100. */
                bri?: number;
                /** @description Contrast, -100 to 100. */
                con?: number;
                /** @description Saturation, -100 to 100. */
                sat?: number;
                /** @description Degrees around the colour wheel. */
                hue?: number;
                /** @description Shades of grey. */
                gray?: string;
                /** @description Keeps each pixel's lightness, in this colour. */
                tint?: string;
                /** @description Sigma, 0.3 to 1000, in output pixels. */
                blur?: number;
                /** @description 0 to 100. */
                sharpen?: number;
                /** @description Pixels around the picture, inside `w` and `h`: one to four numbers, as in CSS. `bg` fills them. */
                pad?: string;
                /** @description `WIDTH,COLOUR`, such as `4,black`. It lies around the padding, inside `w` and `h`. */
                border?: string;
                /** @description Fills what is transparent or padded. */
                bg?: string;
                /** @description Removes the background; PNG unless `fmt` says otherwise. It needs a credential or a signature. */
                bg_rem?: string;
                /** @description The id of a background from the library, to lay the cutout on. */
                bg_asset?: string;
                /** @description Edits the picture by this instruction. Like the next six, it needs a credential or a signature. */
                mimi?: string;
                /** @description The model and price: `lite`, `standard` (the default) or `4k`. Also `mimi`'s size: 1024, 2048 or 4096. */
                mimi_mode?: "lite" | "standard" | "4k";
                /** @description Keeps the subject, and generates the background that this describes. */
                mimi_bg?: string;
                /** @description Removes the object that this describes; `true` removes what `gen_mask` marks. */
                gen_rem?: string;
                /** @description Extends the picture to `w`, `h` or `ar`: `true`, or a description of what to add. */
                gen_fill?: string;
                /** @description Confines the edit to `x,y,w,h`, or to the white or transparent part of the asset with this id. */
                gen_mask?: string;
                /** @description `2k` or `4k`: the long side becomes 2048 or 4096, with detail from the image model. */
                upscale?: "2k" | "4k";
                /** @description With a generative parameter: answers 202 `{jobId, statusUrl}` at once. */
                async?: string;
                /** @description A document's page, from 1. */
                page?: number;
                /** @description A video's frame, in seconds. Without it, the poster. */
                time?: number;
                /** @description Where a [clip](video.md) of a video or a recording starts, in seconds. */
                start?: number;
                /** @description Where it ends, in seconds. */
                end?: number;
                /** @description A sheet of a video's frames for scrubbing; with `fmt=vtt`, its index. */
                sprite?: string;
                /** @description Corner radius in pixels; `max` is an ellipse. */
                r?: string;
                /** @description Plain text in any script, up to 1000 characters. It wraps to fit. */
                txt?: string;
                /** @description A family and optionally a style: `sans-serif` (the default), `serif`, `monospace`, `Noto Sans Bold`. */
                txt_font?: string;
                /** @description In pixels. Default: a sixteenth of the width. */
                txt_size?: number;
                /** @description Default: white. */
                txt_color?: string;
                /** @description A side, a corner or `center` (the default). */
                txt_pos?: "top" | "right" | "bottom" | "left" | "center" | "northeast" | "southeast" | "southwest" | "northwest" | "north" | "east" | "south" | "west" | "centre";
                /** @description Offset from `txt_pos`: inwards from an edge, or right of the centre. */
                txt_x?: number;
                /** @description Offset from `txt_pos`: inwards from an edge, or below the centre. */
                txt_y?: number;
                /** @description Up to 20 layers, as a JSON array in base64 or base64url. */
                o?: string;
                /** @description A picture of the same tenant, as a watermark. */
                wm?: string;
                /** @description Text as a watermark. */
                wm_text?: string;
                /** @description Of `wm_text`. Default: white. */
                wm_color?: string;
                /** @description The watermark's width. */
                wm_w?: number;
                /** @description The watermark's height. With both, it fits inside them. */
                wm_h?: number;
                /** @description Its width as a fraction of the output's. Default: its own, up to about a quarter. */
                wm_scale?: number;
                /** @description A side, a corner or `center`. Default: `southeast`. */
                wm_pos?: "top" | "right" | "bottom" | "left" | "center" | "northeast" | "southeast" | "southwest" | "northwest" | "north" | "east" | "south" | "west" | "centre";
                /** @description `single` (the default) or `tiled`. */
                wm_mode?: "single" | "tiled";
                /** @description Tiles across, 1 to 12. Default: 4. */
                wm_density?: number;
                /** @description 0 to 1. Default: 1 for a picture, 0.6 for text. */
                wm_opacity?: number;
                /** @description Degrees clockwise. */
                wm_rot?: number;
                /** @description `webp`, `jpeg`, `png`, `avif`, `gif`, or `auto` to follow `Accept`. For [videos](video.md) also `mp4`, `webm`, `m3u8`, `mp3`, `m4a`, `vtt` and `srt`. Also `format`. */
                fmt?: "webp" | "jpeg" | "jpg" | "png" | "avif" | "gif" | "auto" | "mp4" | "webm" | "m3u8" | "mp3" | "m4a" | "vtt" | "srt";
                /** @description Quality, 1 to 100. Default: 85. From 90 on, colour keeps its full resolution. `auto` is each format's match for JPEG at 80. Also `quality`. */
                q?: "auto" | number;
                /** @description `copyright` keeps the creator and the rights notice, in EXIF and XMP. A GIF cannot hold them. */
                keep?: string;
                /** @description Encode even where the stored file would have been sent as it is. */
                force?: string;
                /** @description Send as an attachment, named after the original. Also `export`. */
                download?: string;
                /** @description The id or the path of a picture to render in place of a missing asset. */
                default?: string;
                /** @description The asset's `version`. It changes only the URL, so that a browser does not show a replaced file. */
                v?: string;
                /** @description The alias of a named transformation. The URL's own parameters win over its. */
                t?: string;
                /** @description When the signature ends, in Unix seconds. */
                exp?: number;
                /** @description Keeps a signed path URL to this asset. Signing adds it for an end user's asset. */
                asset?: string;
                /** @description The signature. */
                sig?: string;
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
                seoString: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description With `async=true`: the edit is being made */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        jobId: number;
                        /** @description Signed, so it needs no credential. */
                        statusUrl: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description To the same render at the edge */
            302: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A parameter is wrong */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The parameters need a credential or a signature */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description A signature is required, or the asset is blocked */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    LinksController_fetch: {
        parameters: {
            query: {
                /** @description With `sig` in place of a credential: whose key signed it. */
                tenant?: string;
                url: string;
                /** @description Width in pixels. Also `wd`, `width`. */
                w?: number;
                /** @description Height in pixels. Also `ht`, `height`. */
                h?: number;
                /** @description 1 to 4. Multiplies `w`, `h`, `pad` and `border`. */
                dpr?: number;
                /** @description `16:9` or `1.78`. Gives the missing side; alone, the largest crop of that shape. */
                ar?: string;
                /** @description With both sides: `cover` (the default), `contain`, `fill`, `inside` or `outside`. */
                fit?: "cover" | "contain" | "fill" | "inside" | "outside";
                /** @description The part that `cover` keeps, or where `contain` puts the picture: a side, a corner such as `northeast`, `center`, `entropy`, `attention` or `face`. The last two keep the faces that ingest found, or else the most striking part. */
                pos?: "top" | "right" | "bottom" | "left" | "center" | "northeast" | "southeast" | "southwest" | "northwest" | "north" | "east" | "south" | "west" | "centre" | "entropy" | "attention" | "face";
                /** @description `x,y` as fractions of the upright picture: the point that `cover` keeps. It wins over `pos` and the asset's `focalPoint`. */
                fp?: string;
                /** @description `x,y,w,h` in upright source pixels; or `face`, `entropy`, `attention` as `pos`; or a `fit` value. */
                crop?: string;
                /** @description `auto` removes a border of the colour of the top left pixel. */
                trim?: "auto" | "true" | "false";
                /** @description Never scale up. */
                no_enlarge?: string;
                /** @description Never scale down. */
                no_reduce?: string;
                /** @description The resampling kernel: `nearest`, `cubic`, `mitchell`, `lanczos2` or `lanczos3` (the default). */
                k?: "nearest" | "cubic" | "mitchell" | "lanczos2" | "lanczos3";
                /** @description Degrees clockwise. */
                rot?: number;
                /** @description Mirror top to bottom. */
                flip?: string;
                /** @description Mirror left to right. */
                flop?: string;
                /** @description Brightness, -100 to 100. */
                bri?: number;
                /** @description Contrast, -100 to 100. */
                con?: number;
                /** @description Saturation, -100 to 100. */
                sat?: number;
                /** @description Degrees around the colour wheel. */
                hue?: number;
                /** @description Shades of grey. */
                gray?: string;
                /** @description Keeps each pixel's lightness, in this colour. */
                tint?: string;
                /** @description Sigma, 0.3 to 1000, in output pixels. */
                blur?: number;
                /** @description 0 to 100. */
                sharpen?: number;
                /** @description Pixels around the picture, inside `w` and `h`: one to four numbers, as in CSS. `bg` fills them. */
                pad?: string;
                /** @description `WIDTH,COLOUR`, such as `4,black`. It lies around the padding, inside `w` and `h`. */
                border?: string;
                /** @description Fills what is transparent or padded. */
                bg?: string;
                /** @description Removes the background; PNG unless `fmt` says otherwise. It needs a credential or a signature. */
                bg_rem?: string;
                /** @description The id of a background from the library, to lay the cutout on. */
                bg_asset?: string;
                /** @description Edits the picture by this instruction. Like the next six, it needs a credential or a signature. */
                mimi?: string;
                /** @description The model and price: `lite`, `standard` (the default) or `4k`. Also `mimi`'s size: 1024, 2048 or 4096. */
                mimi_mode?: "lite" | "standard" | "4k";
                /** @description Keeps the subject, and generates the background that this describes. */
                mimi_bg?: string;
                /** @description Removes the object that this describes; `true` removes what `gen_mask` marks. */
                gen_rem?: string;
                /** @description Extends the picture to `w`, `h` or `ar`: `true`, or a description of what to add. */
                gen_fill?: string;
                /** @description Confines the edit to `x,y,w,h`, or to the white or transparent part of the asset with this id. */
                gen_mask?: string;
                /** @description `2k` or `4k`: the long side becomes 2048 or 4096, with detail from the image model. */
                upscale?: "2k" | "4k";
                /** @description With a generative parameter: answers 202 `{jobId, statusUrl}` at once. */
                async?: string;
                /** @description A document's page, from 1. */
                page?: number;
                /** @description A video's frame, in seconds. Without it, the poster. */
                time?: number;
                /** @description Where a [clip](video.md) of a video or a recording starts, in seconds. */
                start?: number;
                /** @description Where it ends, in seconds. */
                end?: number;
                /** @description A sheet of a video's frames for scrubbing; with `fmt=vtt`, its index. */
                sprite?: string;
                /** @description Corner radius in pixels; `max` is an ellipse. */
                r?: string;
                /** @description Plain text in any script, up to 1000 characters. It wraps to fit. */
                txt?: string;
                /** @description A family and optionally a style: `sans-serif` (the default), `serif`, `monospace`, `Noto Sans Bold`. */
                txt_font?: string;
                /** @description In pixels. Default: a sixteenth of the width. */
                txt_size?: number;
                /** @description Default: white. */
                txt_color?: string;
                /** @description A side, a corner or `center` (the default). */
                txt_pos?: "top" | "right" | "bottom" | "left" | "center" | "northeast" | "southeast" | "southwest" | "northwest" | "north" | "east" | "south" | "west" | "centre";
                /** @description Offset from `txt_pos`: inwards from an edge, or right of the centre. */
                txt_x?: number;
                /** @description Offset from `txt_pos`: inwards from an edge, or below the centre. */
                txt_y?: number;
                /** @description Up to 20 layers, as a JSON array in base64 or base64url. */
                o?: string;
                /** @description A picture of the same tenant, as a watermark. */
                wm?: string;
                /** @description Text as a watermark. */
                wm_text?: string;
                /** @description Of `wm_text`. Default: white. */
                wm_color?: string;
                /** @description The watermark's width. */
                wm_w?: number;
                /** @description The watermark's height. With both, it fits inside them. */
                wm_h?: number;
                /** @description Its width as a fraction of the output's. Default: its own, up to about a quarter. */
                wm_scale?: number;
                /** @description A side, a corner or `center`. Default: `southeast`. */
                wm_pos?: "top" | "right" | "bottom" | "left" | "center" | "northeast" | "southeast" | "southwest" | "northwest" | "north" | "east" | "south" | "west" | "centre";
                /** @description `single` (the default) or `tiled`. */
                wm_mode?: "single" | "tiled";
                /** @description Tiles across, 1 to 12. Default: 4. */
                wm_density?: number;
                /** @description 0 to 1. Default: 1 for a picture, 0.6 for text. */
                wm_opacity?: number;
                /** @description Degrees clockwise. */
                wm_rot?: number;
                /** @description `webp`, `jpeg`, `png`, `avif`, `gif`, or `auto` to follow `Accept`. For [videos](video.md) also `mp4`, `webm`, `m3u8`, `mp3`, `m4a`, `vtt` and `srt`. Also `format`. */
                fmt?: "webp" | "jpeg" | "jpg" | "png" | "avif" | "gif" | "auto" | "mp4" | "webm" | "m3u8" | "mp3" | "m4a" | "vtt" | "srt";
                /** @description Quality, 1 to 100. Default: 85. From 90 on, colour keeps its full resolution. `auto` is each format's match for JPEG at 80. Also `quality`. */
                q?: "auto" | number;
                /** @description `copyright` keeps the creator and the rights notice, in EXIF and XMP. A GIF cannot hold them. */
                keep?: string;
                /** @description Encode even where the stored file would have been sent as it is. */
                force?: string;
                /** @description Send as an attachment, named after the original. Also `export`. */
                download?: string;
                /** @description The id or the path of a picture to render in place of a missing asset. */
                default?: string;
                /** @description The asset's `version`. It changes only the URL, so that a browser does not show a replaced file. */
                v?: string;
                /** @description The alias of a named transformation. The URL's own parameters win over its. */
                t?: string;
                /** @description When the signature ends, in Unix seconds. */
                exp?: number;
                /** @description Keeps a signed path URL to this asset. Signing adds it for an end user's asset. */
                asset?: string;
                /** @description The signature. */
                sig?: string;
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description With `async=true`: the edit is being made */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        jobId: number;
                        /** @description Signed, so it needs no credential. */
                        statusUrl: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description To the same render at the edge */
            302: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A parameter is wrong */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The parameters need a credential or a signature */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description A signature is required, or the asset is blocked */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    LinksController_signDelivery: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "urlPath": "/render/00000000-0000-4000-8000-000000000000",
                 *       "queryParams": {
                 *         "w": 600
                 *       }
                 *     }
                 */
                "application/json": {
                    /** @description `/render/{id}`, `/media/{slug}/{path}`, `/v1/assets/{id}/render` or `/v1/seo/{id}/{name}`. On the organization's own hosts, `/{path}`. */
                    urlPath: string;
                    /** @description The render parameters, and `exp` for a signature that ends. */
                    queryParams: {
                        [key: string]: unknown;
                    };
                };
            };
        };
        responses: {
            /** @description Sign a delivery URL */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description A path and query. */
                        signedUrl: string;
                        signature: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    LinksController_signOriginal: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "asset_id": "00000000-0000-4000-8000-000000000000",
                 *       "expires": 3600
                 *     }
                 */
                "application/json": {
                    asset_id: string;
                    /** @description Not used: the link is to the original. */
                    transform?: {
                        [key: string]: unknown;
                    };
                    /**
                     * @description Seconds, up to seven days.
                     * @default 3600
                     */
                    expires?: number;
                    /**
                     * @description Has a browser save the file in place of showing it.
                     * @default false
                     */
                    download?: boolean;
                };
            };
        };
        responses: {
            /** @description Get a link to the stored file, which ends if the asset is trashed, blocked or replaced */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        url: string;
                        /** Format: date-time */
                        expiresAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    TransformationsController_list: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List named transformations */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Transformation"][];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    TransformationsController_create: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Avatar",
                 *       "alias": "avatar",
                 *       "commands": {
                 *         "w": 96,
                 *         "h": 96,
                 *         "r": "max",
                 *         "fmt": "png"
                 *       }
                 *     }
                 */
                "application/json": {
                    name: string;
                    /** @description For `t=` in a delivery URL. */
                    alias: string;
                    /** @description Render parameters. */
                    commands: {
                        [key: string]: unknown;
                    };
                };
            };
        };
        responses: {
            /** @description Create a named transformation */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name: string;
                        /** @description For `t=` in a delivery URL. */
                        alias: string;
                        /** @description Render parameters. */
                        commands: {
                            [key: string]: unknown;
                        };
                        /** Format: uuid */
                        id: string;
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description The alias is taken */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    TransformationsController_get: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Get a named transformation */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name: string;
                        /** @description For `t=` in a delivery URL. */
                        alias: string;
                        /** @description Render parameters. */
                        commands: {
                            [key: string]: unknown;
                        };
                        /** Format: uuid */
                        id: string;
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such transformation */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    TransformationsController_replace: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Avatar",
                 *       "alias": "avatar",
                 *       "commands": {
                 *         "w": 96,
                 *         "h": 96,
                 *         "r": "max",
                 *         "fmt": "png"
                 *       }
                 *     }
                 */
                "application/json": {
                    name: string;
                    /** @description For `t=` in a delivery URL. */
                    alias: string;
                    /** @description Render parameters. */
                    commands: {
                        [key: string]: unknown;
                    };
                };
            };
        };
        responses: {
            /** @description Overwrite a named transformation */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name: string;
                        /** @description For `t=` in a delivery URL. */
                        alias: string;
                        /** @description Render parameters. */
                        commands: {
                            [key: string]: unknown;
                        };
                        /** Format: uuid */
                        id: string;
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such transformation */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The alias is taken */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    TransformationsController_remove: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Delete a named transformation */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such transformation */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AnalysisController_analyze: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "stages": [
                 *         "exif"
                 *       ]
                 *     }
                 */
                "application/json": {
                    /**
                     * @description Without `stages`, each is true unless it is given.
                     * @default {}
                     */
                    config?: {
                        auto_tag?: boolean;
                        auto_summarize?: boolean;
                        vectorize?: boolean;
                        location_lookup?: boolean;
                        quality_metrics?: boolean;
                    };
                    /** @description Runs only these, and the stages that use their results. Naming a stage turns its flag on. */
                    stages?: ("fetch" | "scan" | "probe" | "proxies" | "moderate" | "exif" | "locate" | "quality" | "text" | "poster" | "keyframes" | "subtitles" | "prewarm" | "embed" | "index" | "labels" | "faces" | "people" | "expressions" | "ocr" | "transcribe" | "summarize" | "passages" | "index_passages" | "cutout" | "stream")[];
                };
            };
        };
        responses: {
            /** @description Run ingest again, or some of its stages */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description The asset is blocked */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AnalysisController_summarize: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Get the summary, or have one made */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        message: string;
                        summary?: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description There is none yet */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description The asset is blocked */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AnalysisController_pending: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List the assets that are held for review */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        assets: {
                            /** Format: uuid */
                            id: string;
                            /** @enum {string} */
                            status: "pending_upload" | "queued" | "active" | "completed" | "failed" | "infected" | "pending_moderation" | "rejected" | "trashed";
                            /** @description From the bytes, once the `probe` stage is done; until then, as it was sent. */
                            mimeType: string;
                            originalName: string;
                            title: string | null;
                            /** @description The delivery URL. Append render parameters, such as `?w=600&fmt=webp`. */
                            url: string | null;
                            thumbnailUrl: string;
                            path: string | null;
                            /** @description The same as `url`, by its path. */
                            pathUrl: string | null;
                            /** @description It starts at 1, and rises with each new file. */
                            version: number;
                            /**
                             * Format: uuid
                             * @description The source that it was found in.
                             */
                            sourceId: string | null;
                            focalPoint: {
                                x: number;
                                y: number;
                            } | null;
                            tags: string[];
                            metadata: {
                                [key: string]: unknown;
                            };
                            userId: string;
                            orgId: string;
                            size: number;
                            /** @description Of the upright picture. */
                            width: number | null;
                            /** @description Of the upright picture; of one frame, if it is animated. */
                            height: number | null;
                            /** @description A ThumbHash placeholder, in base64. */
                            thumbhash: string | null;
                            /** @description Up to five main colours, as `#rrggbb`, the commonest first. */
                            colors: string[];
                            /**
                             * Format: date-time
                             * @description The instant. Where the zone is not known, the camera's clock as UTC.
                             */
                            captureDate: string | null;
                            /** @description The camera's own clock, such as `2024-03-01T07:00:00`. Null where only the instant is known. */
                            captureLocalTime: string | null;
                            /** @description Such as `+09:00`. Null where the zone is not known. */
                            captureOffset: string | null;
                            cameraMake: string | null;
                            cameraModel: string | null;
                            location: {
                                lat: number;
                                lon: number;
                            } | null;
                            /** @description The nearest town, its region and its country. */
                            locationString: string | null;
                            /** @description The file's EXIF, IPTC and XMP tags, by their names in ExifTool. */
                            exif: {
                                [key: string]: unknown;
                            } | null;
                            /** @description The same as `exif`. */
                            rawExif: {
                                [key: string]: unknown;
                            } | null;
                            /** @description In seconds. */
                            duration: number | null;
                            pageCount: number | null;
                            /** @description The same as `ai.summaryShort`. */
                            summary: string | null;
                            /** @description What ingest has found. A field is there only if its stage has run. */
                            ai: components["schemas"]["Analysis"];
                            /** @description The same as `ai`. */
                            aiAnalysis: components["schemas"]["Analysis"];
                            cutout: {
                                model: string;
                                /** @description It needs a credential or a signature. */
                                url: string;
                            } | null;
                            hlsStream: {
                                url: string;
                                renditions: {
                                    width: number;
                                    height: number;
                                }[];
                            } | null;
                            /** @description SHA-256, in hexadecimal. */
                            fileHash: string | null;
                            embeddingModel: string | null;
                            /** @description How each ingest stage went. */
                            stages: {
                                [key: string]: {
                                    /** @enum {string} */
                                    status: "pending" | "done" | "skipped" | "failed";
                                    reason?: string;
                                };
                            };
                            requiresSignature: boolean;
                            /** Format: date-time */
                            expires_at: string | null;
                            /** Format: date-time */
                            createdAt: string;
                            /** Format: date-time */
                            updatedAt: string;
                            /** @description What was flagged, for ten minutes. */
                            previewUrl: string;
                        }[];
                        total: number;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AnalysisController_decide: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "action": "approve"
                 *     }
                 */
                "application/json": {
                    /** @enum {string} */
                    action: "approve" | "reject";
                };
            };
        };
        responses: {
            /** @description Approve or reject a held asset */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        asset: components["schemas"]["Asset"];
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description It is not held */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AssetsController_analysis: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "ids": [
                 *         "00000000-0000-4000-8000-000000000000"
                 *       ]
                 *     }
                 */
                "application/json": {
                    ids: string[];
                    /** @default false */
                    includeEmbeddings?: boolean;
                };
            };
        };
        responses: {
            /** @description Get the analysis of up to 200 assets */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        assets: {
                            /** Format: uuid */
                            id: string;
                            originalName: string;
                            /** @description From the bytes, once the `probe` stage is done; until then, as it was sent. */
                            mimeType: string;
                            /** @enum {string} */
                            status: "pending_upload" | "queued" | "active" | "completed" | "failed" | "infected" | "pending_moderation" | "rejected" | "trashed";
                            /** @description Of the upright picture. */
                            width: number | null;
                            /** @description Of the upright picture; of one frame, if it is animated. */
                            height: number | null;
                            /**
                             * Format: date-time
                             * @description The instant. Where the zone is not known, the camera's clock as UTC.
                             */
                            captureDate: string | null;
                            /** @description The camera's own clock, such as `2024-03-01T07:00:00`. Null where only the instant is known. */
                            captureLocalTime: string | null;
                            /** @description Such as `+09:00`. Null where the zone is not known. */
                            captureOffset: string | null;
                            cameraMake: string | null;
                            cameraModel: string | null;
                            /** @description The nearest town, its region and its country. */
                            locationString: string | null;
                            /** @description The file's EXIF, IPTC and XMP tags, by their names in ExifTool. */
                            exif: {
                                [key: string]: unknown;
                            } | null;
                            /** @description What ingest has found. A field is there only if its stage has run. */
                            ai: components["schemas"]["Analysis"];
                            cutout: {
                                model: string;
                                /** @description It needs a credential or a signature. */
                                url: string;
                            } | null;
                            embeddingModel: string | null;
                            /** @description On request: the main vector, of unit length, padded with zeros to 1024. */
                            embedding: number[] | null;
                        }[];
                        requested: number;
                        returned: number;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    FacesController_name: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                faceId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Anna"
                 *     }
                 */
                "application/json": {
                    name: string;
                };
            };
        };
        responses: {
            /** @description Name a face, and in time the same person's others */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        /** Format: uuid */
                        faceId: string;
                        name: string | null;
                        /** @description That it is a face, from 0 to 100. */
                        confidence: string | null;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such face */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    FacesController_clear: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                faceId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Clear the name of one face */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        /** Format: uuid */
                        faceId: string;
                        name: string | null;
                        /** @description That it is a face, from 0 to 100. */
                        confidence: string | null;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such face */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    PeopleController_list: {
        parameters: {
            query?: {
                page?: number;
                limit?: number;
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List people, named or not, those with the most faces first */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        people: components["schemas"]["Person"][];
                        pagination: {
                            page: number;
                            limit: number;
                            total: number;
                        };
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    PeopleController_get: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Get a person */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        name: string | null;
                        /**
                         * Format: uuid
                         * @description The clearest face, which `thumbnailUrl` shows.
                         */
                        faceId: string;
                        faceCount: number;
                        assetCount: number;
                        /** @description A render of the face. */
                        thumbnailUrl: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such person */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    PeopleController_rename: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Anna"
                 *     }
                 */
                "application/json": {
                    /** @description Null clears it from every face. */
                    name: string | null;
                };
            };
        };
        responses: {
            /** @description Name all of a person's faces, or clear their name */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        name: string | null;
                        /**
                         * Format: uuid
                         * @description The clearest face, which `thumbnailUrl` shows.
                         */
                        faceId: string;
                        faceCount: number;
                        assetCount: number;
                        /** @description A render of the face. */
                        thumbnailUrl: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such person */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    PeopleController_merge: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "ids": [
                 *         "00000000-0000-4000-8000-000000000000"
                 *       ]
                 *     }
                 */
                "application/json": {
                    /** @description The people who are this one too. */
                    ids: string[];
                };
            };
        };
        responses: {
            /** @description Merge other groups of faces into this person */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        name: string | null;
                        /**
                         * Format: uuid
                         * @description The clearest face, which `thumbnailUrl` shows.
                         */
                        faceId: string;
                        faceCount: number;
                        assetCount: number;
                        /** @description A render of the face. */
                        thumbnailUrl: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such person */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    PeopleController_faces: {
        parameters: {
            query?: {
                page?: number;
                limit?: number;
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List a person's faces, the clearest first */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        faces: {
                            /** Format: uuid */
                            faceId: string;
                            /** Format: uuid */
                            assetId: string;
                            /** @description In a video, the second of the frame that `thumbnailUrl` shows. */
                            time?: number;
                            /** @description A render of the face. */
                            thumbnailUrl: string;
                        }[];
                        pagination: {
                            page: number;
                            limit: number;
                            total: number;
                        };
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such person */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    PeopleController_takeOut: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
                faceId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Take a wrong face out. The answer is the new person that it becomes */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        name: string | null;
                        /**
                         * Format: uuid
                         * @description The clearest face, which `thumbnailUrl` shows.
                         */
                        faceId: string;
                        faceCount: number;
                        assetCount: number;
                        /** @description A render of the face. */
                        thumbnailUrl: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such person, or the face is not theirs */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    GenerationController_generate: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a repeat gets the first answer for free. The same key with another request is a 422. */
                "Idempotency-Key"?: string;
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "prompt": "A lighthouse at dusk",
                 *       "quality": "lite"
                 *     }
                 */
                "application/json": {
                    prompt: string;
                    /**
                     * @default 1:1
                     * @enum {string}
                     */
                    aspect_ratio?: "1:1" | "3:4" | "4:3" | "9:16" | "16:9" | "2:3" | "3:2" | "4:5" | "5:4";
                    /**
                     * @description About 1024, 2048 or 4096 pixels on the long side.
                     * @default standard
                     * @enum {string}
                     */
                    quality?: "lite" | "standard" | "4k";
                    /** @default [] */
                    tags?: string[];
                };
            };
        };
        responses: {
            /** @description A new asset, queued for ingest */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        assetId: string;
                        url: string;
                        jobId: number;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description A field is wrong, or the model declined the prompt */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description Past the allowance or a cap */
            402: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The Idempotency-Key was used for another request */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The image provider failed */
            502: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description No image provider is configured */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    PlaylistsController_playlist: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
                file: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The playlist */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description No such asset, or no finished stream */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    StreamingController_submit: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "force": false
                 *     }
                 */
                "application/json": {
                    /**
                     * @description Transcode again, even if there is a stream or a job.
                     * @default false
                     */
                    force?: boolean;
                };
            };
        };
        responses: {
            /** @description There is one */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        /** @enum {string} */
                        status: "ready" | "processing";
                        jobId?: string | null;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description It is being made */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        /** @enum {string} */
                        status: "ready" | "processing";
                        jobId?: string | null;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description The asset is no video */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description No such asset */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description The video has not passed its checks */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    StreamingController_job: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Get a job */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: number;
                        type: string;
                        /** @enum {string} */
                        status: "queued" | "active" | "completed" | "failed";
                        result: unknown;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such job */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    StreamController_stream: {
        parameters: {
            query?: {
                /** @description The credential, for clients that cannot set a header. */
                token?: string;
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Server-sent events. `Last-Event-ID` resumes, for up to a day. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    WebhooksController_list: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List webhooks */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Webhook"][];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    WebhooksController_create: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "url": "https://example.com/hook",
                 *       "events": [
                 *         "asset.approved"
                 *       ]
                 *     }
                 */
                "application/json": {
                    url: string;
                    /** @description Such as `asset.processed`, `face.propagation.*` or `*`. */
                    events: string[];
                    config?: {
                        include_embeddings?: boolean;
                        include_text?: boolean;
                    };
                    /** @description Made for you unless you give one. */
                    secret?: string;
                };
            };
        };
        responses: {
            /** @description Create a webhook */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: number;
                        url: string;
                        /** @description Such as `asset.processed`, `face.propagation.*` or `*`. */
                        events: string[];
                        config: {
                            include_embeddings: boolean;
                            include_text: boolean;
                        };
                        /** Format: date-time */
                        createdAt: string;
                        /** @description Shown only this once. */
                        secret: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    WebhooksController_remove: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Delete a webhook */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: number;
                        message: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such webhook */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    WebhooksController_edit: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "events": [
                 *         "asset.rejected"
                 *       ]
                 *     }
                 */
                "application/json": {
                    url?: string;
                    /** @description Such as `asset.processed`, `face.propagation.*` or `*`. */
                    events?: string[];
                    config?: {
                        include_embeddings?: boolean;
                        include_text?: boolean;
                    };
                    /** @description Made for you unless you give one. */
                    secret?: string;
                };
            };
        };
        responses: {
            /** @description Change a webhook */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: number;
                        url: string;
                        /** @description Such as `asset.processed`, `face.propagation.*` or `*`. */
                        events: string[];
                        config: {
                            include_embeddings: boolean;
                            include_text: boolean;
                        };
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such webhook */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    WebhooksController_deliveries: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
                bodies?: string;
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List deliveries and their attempts, newest first */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /**
                         * Format: uuid
                         * @description Sent as `X-Service-Delivery`.
                         */
                        id: string;
                        event: string;
                        /** @enum {string} */
                        status: "pending" | "delivered" | "failed";
                        attempts: {
                            /** Format: date-time */
                            at: string;
                            status?: number;
                            /** @description The first 500 characters of the answer. */
                            response?: string;
                            error?: string;
                            ms: number;
                        }[];
                        /** @description What was sent, with `bodies=true`. */
                        body?: string;
                        /** Format: date-time */
                        nextAttemptAt: string | null;
                        /** Format: date-time */
                        createdAt: string;
                    }[];
                };
            };
            /** @description No such webhook */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    WebhooksController_replay: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path: {
                id: string;
                deliveryId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Send a delivery again */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /**
                         * Format: uuid
                         * @description Sent as `X-Service-Delivery`.
                         */
                        id: string;
                        event: string;
                        /** @enum {string} */
                        status: "pending" | "delivered" | "failed";
                        attempts: {
                            /** Format: date-time */
                            at: string;
                            status?: number;
                            /** @description The first 500 characters of the answer. */
                            response?: string;
                            error?: string;
                            ms: number;
                        }[];
                        /** @description What was sent, with `bodies=true`. */
                        body?: string;
                        /** Format: date-time */
                        nextAttemptAt: string | null;
                        /** Format: date-time */
                        createdAt: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description No such webhook */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AccountController_usage: {
        parameters: {
            query?: {
                groupBy?: "userId";
                /** @description Gives the entries of each day, in UTC. */
                interval?: "day";
                /** @description Included. Default: the beginning. */
                from?: string;
                /** @description Not included, unless it is a date. */
                to?: string;
            };
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Get usage by type */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        usage: {
                            type: string;
                            userId: string | null;
                            /**
                             * Format: date
                             * @description With `interval=day`.
                             */
                            day?: string;
                            totalQuantity: number;
                            count: number;
                            cost: string;
                            /** @description The cost before rounding, in millionths of a dollar. Add up these. */
                            microDollars: number;
                        }[];
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AccountController_stats: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Get storage, this month's costs and the prices */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description With the trash. A shared file counts once. */
                        storage: {
                            bytes: number;
                            assetCount: number;
                            byType: {
                                [key: string]: {
                                    bytes: number;
                                    assetCount: number;
                                };
                            };
                        };
                        usage: {
                            type: string;
                            quantity: number;
                            count: number;
                            cost: string;
                        }[];
                        /** @description This month, in UTC. */
                        period: {
                            /** Format: date-time */
                            from: string;
                            /** Format: date-time */
                            to: string;
                        };
                        totalCost: string;
                        /** @description Free each month. Null is unlimited. */
                        allowance: string | null;
                        /** @description The most that a month may cost. */
                        cap: string | null;
                        /** @description The same for each end user. */
                        userCap: string | null;
                        /** @description Dollars a unit. */
                        prices: {
                            [key: string]: number;
                        };
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AgentsController_serveMcp: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A JSON-RPC response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A JSON-RPC error, or the usual one if the body is not JSON */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    } & {
                        [key: string]: unknown;
                    };
                };
            };
            /** @description A JSON-RPC error, or the usual one if the body is not JSON */
            406: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    } & {
                        [key: string]: unknown;
                    };
                };
            };
            /** @description A JSON-RPC error, or the usual one if the body is not JSON */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    } & {
                        [key: string]: unknown;
                    };
                };
            };
            /** @description Past the rate limit */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    AgentsController_serveA2a: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A JSON-RPC response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    CloudinaryCredentialsController_create: {
        parameters: {
            query?: never;
            header?: {
                /** @description If sent, it must be the credential's organization. */
                "x-org-id"?: string;
                /** @description With an organization key, the end user who owns what is created. */
                "x-external-user-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "web server"
                 *     }
                 */
                "application/json": {
                    /** @default Cloudinary */
                    name?: string;
                    /** @description Default: all of the caller's. Signing a delivery URL needs `read`. */
                    scopes?: ("read" | "upload" | "write" | "manage")[];
                    /**
                     * Format: date-time
                     * @description Default: never.
                     */
                    expiresAt?: string | null;
                    /**
                     * @description For the uploads that are made with it.
                     * @default {}
                     */
                    config?: {
                        auto_tag?: boolean;
                        auto_summarize?: boolean;
                        quality_metrics?: boolean;
                        antivirus_scan?: boolean;
                        content_moderation?: boolean;
                        remove_background?: boolean;
                        adaptive_stream?: boolean;
                        location_lookup?: boolean;
                        vectorize?: boolean;
                        /**
                         * @description An uploader's latest file goes ahead of their earlier ones, unless it is `bulk`.
                         * @enum {string}
                         */
                        priority?: "interactive" | "bulk";
                    };
                    /** @description Default: a new one. */
                    apiKey?: string;
                    /** @description Give your present one, and URLs that are already signed stay valid. Default: a new one. */
                    apiSecret?: string;
                };
            };
        };
        responses: {
            /** @description Create a credential for Cloudinary's SDKs */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /**
                         * Format: uuid
                         * @description Among the API keys, where it is listed and revoked.
                         */
                        id: string;
                        cloudName: string;
                        apiKey: string;
                        /** @description Shown only this once. */
                        apiSecret: string;
                        scopes: string[];
                        /** @description The whole value for `CLOUDINARY_URL`. */
                        url: string;
                        /**
                         * @description The retail value of this call, unless that is switched off.
                         * @example $0.0000
                         */
                        cost?: string;
                        /** @description Names each field or filter of the request that was ignored. */
                        warnings?: string[];
                    };
                };
            };
            /** @description Another credential has this apiKey, or there are 20 already */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
}
