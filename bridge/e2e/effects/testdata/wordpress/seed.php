<?php
// Installs WordPress, and fills it with what the cases act on. It runs in WordPress's folder.
define('WP_INSTALLING', true);
require 'wp-load.php';
require 'wp-admin/includes/upgrade.php';

// The installer would otherwise request the site, which is not being served yet.
add_filter('pre_http_request', fn() => new WP_Error('offline'));
wp_install('Blog', 'ada', 'ada@example.com', false, '', getenv('PASSWORD'));
update_option('admin_email_lifespan', time() + YEAR_IN_SECONDS);
update_user_meta(1, 'wp_persisted_preferences', [
    'core/edit-post' => ['welcomeGuide' => false],
    '_modified' => gmdate('c'),
]);

$posts = ['publish' => range(100, 124), 'draft' => range(200, 206), 'trash' => range(300, 302)];
foreach ($posts as $status => $ids) {
    foreach ($ids as $id) {
        wp_insert_post([
            'import_id' => $id,
            'post_author' => 1,
            'post_status' => $status,
            'post_title' => "Story $id",
            'post_content' => '<!-- wp:paragraph --><p>It rained.</p><!-- /wp:paragraph -->',
        ]);
    }
}
wp_insert_post(['import_id' => 400, 'post_type' => 'page', 'post_status' => 'trash', 'post_title' => 'Old page']);

// These get the ids from 2 on, since the installer has made one of each.
foreach ([1, 0, 1, 'spam'] as $approved) {
    wp_insert_comment([
        'comment_post_ID' => 100,
        'comment_author' => 'Bob',
        'comment_content' => 'Nice story',
        'comment_approved' => $approved,
    ]);
}
foreach (['bob', 'cat', 'dan'] as $name) {
    wp_create_user($name, wp_generate_password(), "$name@example.com");
}
wp_insert_term('Travel', 'category');
