"""What ships beside the code: migrations, the manual that /rules serves, and roster templates."""
